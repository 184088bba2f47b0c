// Figures as they stand in docs/performance.md.

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export const ratio = (value) => `${value.toFixed(value < 9.95 ? (value < 1 ? 2 : 1) : 0)}x`;

export function duration(milliseconds) {
  const [scale, unit] = milliseconds < 1e-3 ? [1e6, "ns"] : milliseconds < 1 ? [1e3, "µs"] : [1, "ms"];
  return `${Number((milliseconds * scale).toPrecision(3))} ${unit}`;
}

/** `measured` holds the times by name at a small size, a usual one, and ten times that. */
export function growthTable(title, sizes, measured) {
  const rows = Object.keys(measured[0]).map((name) => {
    const times = measured.map((atSize) => atSize[name]);
    return [name, ...times.map(duration), ratio(times[2] / times[1])];
  });
  return { title, columns: ["Call", ...sizes.map((size) => size.toLocaleString("en")), "Growth"], rows };
}

export function markdown(tables) {
  const line = (cells) => `| ${cells.join(" | ")} |\n`;
  const table = ({ title, columns, rows }) =>
    `${title}\n\n${[columns, columns.map(() => "---"), ...rows].map(line).join("")}`;
  return tables.map(table).join("\n");
}
