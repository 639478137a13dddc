// The same game on boardgame.io: node server.cjs PORT [FOLDER]. With a folder it uses FlatFile.
// Its state is kept small and undo is off, so that the framework is seen at its best.

const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const LENGTHS = [5, 4, 3, 3, 2];
const TURN_MS = 600_000;

function isLegal(fleet) {
  const straight = (ship, step) => ship.every((square, k) => square === ship[0] + k * step);
  const inOneRow = (ship) => (ship[0] % 10) + ship.length <= 10;
  return (
    fleet.length === LENGTHS.length &&
    fleet.every((ship, k) => ship.length === LENGTHS[k] && ship[0] >= 0 && ship.at(-1) < 100) &&
    fleet.every((ship) => straight(ship, 10) || (straight(ship, 1) && inOneRow(ship))) &&
    new Set(fleet.flat()).size === 17
  );
}

function fire({ G, playerID, events }, square) {
  const board = G.boards[playerID];
  if (board[square] !== "." || Date.now() > G.deadline) return INVALID_MOVE;
  const ship = G.fleets[1 - playerID].find((each) => each.includes(square));
  const marked = board.slice(0, square) + (ship ? "x" : "o") + board.slice(square + 1);
  G.boards[playerID] = marked;
  if (ship?.every((each) => marked[each] === "x")) G.sunk[playerID].push([...ship]);
  G.deadline = Date.now() + TURN_MS;
  if (G.sunk[playerID].length === LENGTHS.length) events.endGame({ winner: playerID });
}

const battleship = {
  name: "battleship",
  disableUndo: true,
  validateSetupData: (fleets) => (fleets.every(isLegal) ? undefined : "illegal fleet"),
  setup: (_, fleets) => ({
    fleets,
    boards: [".".repeat(100), ".".repeat(100)],
    sunk: [[], []],
    deadline: Date.now() + TURN_MS,
  }),
  playerView: ({ G, ctx, playerID }) =>
    ctx.gameover ? G : { ...G, fleets: G.fleets.map((it, k) => (`${k}` === playerID ? it : null)) },
  moves: { fire: { move: fire, client: false } },
  turn: { minMoves: 1, maxMoves: 1 },
};

const [port, dir] = process.argv.slice(2);
const server = Server({ games: [battleship], origins: false, db: dir && new FlatFile({ dir }) });
// boardgame.io would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (_, done) => listen({ port, host: "127.0.0.1", backlog: 4096 }, done);
server.run(Number(port));
