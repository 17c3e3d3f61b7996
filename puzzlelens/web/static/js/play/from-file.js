// How a puzzle of the open file becomes a game, and how a later correction reaches that game.
// The game remembers its `source`: { id, marks, status, doubts }, as the file last gave them.

import { confirmed } from "../confirm.js";
import { byCell } from "../grid/cells.js";
import { gridOf } from "../grid/grid.js";
import { openFile } from "../open-file.js";
import { recall, remember } from "../storage.js";
import { markIn, marksOf, newGame, progressOf, same } from "./game.js";
import { savedGames } from "./saved-games.js";
import { session } from "./session.js";

const PHOTO_PIXELS = 640; // along a side: legible, and a dozen fit easily in what a browser stores
const PHOTO_QUALITY = 0.7;

function sourceOf({ id, record, outcome, remarks }) {
  const doubts = remarks.doubts.map(({ cells, message }) => ({ cells, message }));
  return { id, marks: marksOf(record), status: outcome.status, doubts };
}

/** The mended handwriting, in the cells that the player has left as they were read. */
function mendedMarks(game, source, puzzle) {
  const isAsRead = (cell) => same(markIn(game, cell), markIn(game.source, cell));
  const differs = (cell) => !same(markIn(game, cell), markIn(source, cell));
  const mended = gridOf(puzzle).cells.filter((cell) => isAsRead(cell) && differs(cell));
  return { ...game.marks, ...byCell(mended, (cell) => markIn(source, cell)) };
}

/** The kept game that this reading began, or one that it adds nothing to. */
function keptGame(puzzle, source) {
  const begun = savedGames.all.find((game) => game.source?.id === source.id);
  if (begun) {
    const marks = mendedMarks(begun, source, puzzle);
    const isSolved = begun.isSolved && same([puzzle, marks], [begun.puzzle, begun.marks]);
    return { ...begun, puzzle, source, marks, isSolved };
  }
  const addsNothingTo = (game) => same(source.marks, {}) || same(source.marks, game.source?.marks);
  const known = savedGames.all.find((game) => same(game.puzzle, puzzle) && addsNothingTo(game));
  return known && { ...known, source };
}

/** Where a kept game stands elsewhere than the file does, the player chooses. A correction just goes to its game. */
async function gameFor(draft, isCorrection) {
  const { puzzle, title, rule_text: ruleText } = draft.record;
  const source = sourceOf(draft);
  const [kept, fresh] = [keptGame(puzzle, source), newGame({ puzzle, title, ruleText, source, marks: source.marks })];
  if (!kept || isCorrection || same(kept.marks, fresh.marks)) return kept ?? fresh;
  const what = draft.reading.crop ? "photo" : "file";
  const isFresh = await confirmed({
    title: "You have played this puzzle",
    text: `Your game: ${progressOf(kept)}. The ${what}: ${progressOf(fresh)}. Your game is kept either way.`,
    no: "Go to my game",
    yes: `Start from the ${what}`,
  });
  return isFresh ? fresh : kept;
}

async function smallCopyOf(address) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const scale = Math.min(1, PHOTO_PIXELS / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width * scale, image.height * scale];
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", PHOTO_QUALITY);
}

export const isOfOpenFile = ({ source }) => Boolean(source) && source.id === openFile.draft?.id;

/** Have the open file's puzzle opened next, even if Play has had it before. */
export const offerAgain = () => remember("sessionStorage", "offered", null);

/** The game for the open file's puzzle, if that is new to Play or was corrected since Play last had it. */
export async function offeredGame() {
  const { draft } = openFile;
  const offer = draft?.record && [draft.id, draft.record];
  if (!offer || same(offer, recall("sessionStorage", "offered"))) return null;
  const isCorrection = draft.id === recall("sessionStorage", "offered")?.[0];
  remember("sessionStorage", "offered", offer);
  const game = await gameFor(draft, isCorrection);
  if (draft.reading.crop) savedGames.savePhoto(game.id, await smallCopyOf(draft.reading.crop));
  return game;
}

/** A status may come after its puzzle, and a doubt may be waived with no clue changed. */
export function followStatus() {
  const [{ game }, { draft }] = [session, openFile];
  if (!game || !isOfOpenFile(game) || !same(draft.record?.puzzle, game.puzzle)) return;
  const source = { ...sourceOf(draft), marks: game.source.marks };
  if (!same(source, game.source)) session.amend({ source });
}
