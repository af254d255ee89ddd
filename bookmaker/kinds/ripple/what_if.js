// The singles that lead from an assumed digit to a dead end, as in what_if.py.
// A move is { cell, digit, byPlace }, and `options` has the digits that are left for each cell.

const keyOf = (cell, digit) => `${cell},${digit}`;

/** The moves after the assumed one, the last of them the dead end; null if there is none. */
export function refutation(rooms, options, cell, digit) {
  const trial = [...options];
  const moves = [{ cell, digit, byPlace: false }];
  const queued = new Set([keyOf(cell, digit)]);
  const struckBy = new Map(); // the index of the move that ruled a digit out of a cell
  const queue = (move) => {
    const key = keyOf(move.cell, move.digit);
    if (!queued.has(key)) moves.push(move);
    queued.add(key);
  };
  for (const [index, move] of moves.entries()) {
    const lost = [
      ...trial[move.cell].filter((d) => d !== move.digit).map((d) => [move.cell, d]),
      ...rooms
        .rivals(move.cell, move.digit)
        .filter((rival) => trial[rival].includes(move.digit))
        .map((rival) => [rival, move.digit]),
    ];
    for (const [other, gone] of lost) {
      trial[other] = trial[other].filter((d) => d !== gone);
      struckBy.set(keyOf(other, gone), index);
    }
    for (const [other, gone] of lost) {
      const left = trial[other];
      const places = rooms.of[other].filter((mate) => trial[mate].includes(gone));
      if (!left.length || !places.length) {
        const end = { cell: other, digit: gone, byPlace: left.length > 0 };
        return needed(rooms, [...moves, end], struckBy);
      }
      if (left.length === 1) queue({ cell: other, digit: left[0], byPlace: false });
      if (places.length === 1) queue({ cell: places[0], digit: gone, byPlace: true });
    }
  }
  return null;
}

/** The moves that the last one rests on, and that one. */
function needed(rooms, moves, struckBy) {
  const wanted = new Set([moves.length - 1]);
  for (let index = moves.length - 1; index > 0; index--) {
    if (!wanted.has(index)) continue;
    for (const [cell, digit] of rooms.alternatives(moves[index])) {
      const cause = struckBy.get(keyOf(cell, digit));
      if (cause !== undefined && cause < index) wanted.add(cause);
    }
  }
  return moves.filter((_, index) => index > 0 && wanted.has(index));
}
