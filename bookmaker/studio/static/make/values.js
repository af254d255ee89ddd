// A spec's data as the server sends it: mappings, lists, and text for every scalar.

export const isMapping = (value) => value?.constructor === Object;
export const isOn = (value) => isMapping(value) || /^(true|yes|on|1)$/i.test(value);
export const asList = (value) => (value == null ? [] : Array.isArray(value) ? value : [value]);
export const isPath = (name) => /[/\\*?]|\.\w{3,4}$/.test(name);
export const counted = (count, noun) => `${count} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** A list, or one value with commas. */
export function items(value) {
  const parts = asList(value).flatMap((item) => (isPath(item) ? [item] : String(item).split(",")));
  return parts.map((part) => String(part).trim()).filter(Boolean);
}

export function at(data, path) {
  return path.reduce((inner, step) => (typeof inner === "object" ? inner?.[step] : undefined), data);
}

/** A name without regard to case, spaces, `-` and `_`, as the server matches it. */
export const folded = (name) => String(name).toLowerCase().replace(/[\s_-]+/g, "");
export const trailOf = (path) => path.map((step) => `${folded(step)}/`).join("");

/** The form's name for a section's kind, which may have been typed another way. */
export function kindOf(section, form) {
  const typed = folded(section?.kind).replace("color", "colour");
  const names = Object.keys(form.kinds);
  return names.find((name) => [name, form.kinds[name].label].map(folded).includes(typed));
}
