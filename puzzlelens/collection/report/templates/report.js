// The filters. Their values are kept in the address, and so pass from one part of the report to the next.

const form = document.getElementById("filters");
const selects = [...form.querySelectorAll("select")];
const fields = [...selects, form.elements.number];
const { groups, counts, part } = JSON.parse(form.dataset.index);

const passes = ([group, number]) =>
  selects.every(({ value }, field) => !value || groups[group][field].includes(value)) &&
  ["", number].includes(form.elements.number.value.trim().toLowerCase());
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function apply() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  for (const field of fields) field.value = wanted.get(field.name) ?? "";
  const isFiltered = fields.some(({ value }) => value);
  for (const card of document.querySelectorAll("article")) card.hidden = !passes([card.dataset.group, card.dataset.number]);
  for (const group of document.querySelectorAll(".group")) group.hidden = !group.querySelector("article:not([hidden])");

  const found = counts.map((held) => sum(held.filter(passes).map(([, , count]) => count)));
  for (const nav of document.querySelectorAll("nav")) {
    [...nav.children].forEach((link, other) => {
      link.hidden = !found[other];
      link.hash = isFiltered ? location.hash : "";
    });
  }
  const here = found[part] < sum(found) ? `, ${found[part]} of them in this part` : "";
  form.querySelector("output").value = `${sum(found)} ${sum(found) === 1 ? "grid" : "grids"}${here}`;
  if (!found[part] && sum(found)) location.replace(document.querySelector("nav a:not([hidden])").href);
  else if (isFiltered) form.scrollIntoView({ block: "nearest" });
  else document.querySelector("article:target")?.scrollIntoView();
}

form.addEventListener("change", () => {
  location.hash = new URLSearchParams(fields.map(({ name, value }) => [name, value]));
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", apply);
form.hidden = false;
apply();
