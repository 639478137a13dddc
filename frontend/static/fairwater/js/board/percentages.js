/**
 * Write each square's heat on it as a percentage. The page must link css/percentages.css.
 * @param {import("./board.js").Board} board
 * @param {number[]} heat
 */
export function showPercentages(board, heat) {
  const hottest = Math.max(...heat);
  for (const [square, chance] of heat.entries()) {
    if (!chance) continue;
    board.cells[square].dataset.percent = `${Math.round(100 * chance)}`;
    board.cells[square].classList.toggle("warm", chance > 0.75 * hottest);
  }
}
