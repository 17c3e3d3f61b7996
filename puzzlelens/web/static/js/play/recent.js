// The list of recent games, from which one is resumed or removed.

import { confirmed } from "../confirm.js";
import { $, fill, html, icon } from "../dom.js";
import { progressOf } from "./game.js";
import { savedGames } from "./saved-games.js";
import { session } from "./session.js";

const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

const nameOf = ({ name, title }) => [name, title].filter(Boolean).join(" · ") || "Puzzle";

async function remove(game) {
  const question = { title: "Remove this game?", text: `${nameOf(game)}: ${progressOf(game)}.`, yes: "Remove" };
  if (await confirmed(question)) savedGames.remove(game.id);
}

const item = (game) =>
  html(
    "li",
    {},
    html(
      "button",
      { class: "resume", onclick: () => session.open(game) },
      html("span", {}, nameOf(game)),
      html("span", { class: "muted" }, `${progressOf(game)} · ${WHEN.format(game.savedAt)}`),
    ),
    html(
      "button",
      { class: "quiet", "aria-label": `Remove ${nameOf(game)}`, onclick: () => remove(game) },
      icon("close"),
    ),
  );

export function drawRecent() {
  const others = savedGames.all.filter(({ id }) => id !== session.game?.id);
  $("recent").hidden = !others.length;
  $("not-kept").hidden = savedGames.isKept;
  fill($("recent-games"), others.map(item));
}
