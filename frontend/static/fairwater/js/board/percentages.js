/**
 * Write each square's heat on it as a percentage. The page must link css/percentages.css.
 * @param {{ cells: HTMLElement[] }} board
 * @param {number[]} heat
 * @param {(number | null)[]} bare squares to leave clear for a sign
 */
export function showPercentages(board, heat, bare = []) {
  const hottest = Math.max(...heat);
  for (const [square, chance] of heat.entries()) {
    const shown = chance && !bare.includes(square);
    board.cells[square].dataset.percent = shown ? `${Math.round(100 * chance)}` : "";
    board.cells[square].classList.toggle("high", chance > 0.75 * hottest);
  }
}
