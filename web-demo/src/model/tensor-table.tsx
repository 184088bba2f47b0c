import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useWidth } from "../ui/hooks.ts";
import { clamp } from "../ui/numbers.ts";
import { formatCount } from "../ui/text.ts";
import { type Evaluation, formatCurrent, formatDims, isConstant, type Outline, type TensorRow } from "./outline.ts";

const HEIGHT = 480;
const SPARE_ROWS = 4;
/** Below this width a row is stacked on three lines. */
const NARROW = 640;

interface Props {
  outline: Outline;
  evaluation: Evaluation;
  selected: string | undefined;
  onSelect(name: string): void;
}

/** Every tensor, of which only the rows in view are in the page. */
export function TensorTable({ outline, evaluation, selected, onSelect }: Props) {
  const table = useRef<HTMLTableElement>(null);
  const [query, setQuery] = useState("");
  const [scrollTop, setScrollTop] = useState(0);
  const isNarrow = useWidth(table) < NARROW;
  const [rowHeight, headHeight] = isNarrow ? [80, 0] : [40, 40];
  const rowsInView = Math.floor((HEIGHT - headHeight) / rowHeight);

  const searchable = useMemo(
    () =>
      [...outline.tensors.values()]
        .sort((a, b) => Number(isConstant(a)) - Number(isConstant(b)))
        .map((tensor) => ({
          tensor,
          text: [tensor.name, tensor.producer, tensor.op, tensor.dtype, formatDims(tensor.dims)]
            .join(" ")
            .toLowerCase(),
        })),
    [outline],
  );
  const columns = useMemo(() => columnShares(outline), [outline]);
  const rows = useMemo(() => {
    const words = query.toLowerCase().split(/\s+/);
    return searchable.filter(({ text }) => words.every((word) => text.includes(word))).map(({ tensor }) => tensor);
  }, [searchable, query]);
  const position = useMemo(() => rows.findIndex(({ name }) => name === selected), [rows, selected]);

  useLayoutEffect(() => {
    const element = table.current as HTMLElement;
    const top = Math.max(position, 0) * rowHeight;
    const nearest = clamp(element.scrollTop, top - (rowsInView - 1) * rowHeight, top);
    const isFar = Math.abs(nearest - element.scrollTop) > rowHeight;
    element.scrollTop = isFar ? top - (rowsInView >> 1) * rowHeight : nearest;
    setScrollTop(element.scrollTop);
  }, [position, rows, rowHeight]);

  function onKeyDown(event: KeyboardEvent) {
    const moves: Record<string, number> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -rowsInView,
      PageDown: rowsInView,
      Home: -rows.length,
      End: rows.length,
    };
    const move = moves[event.key];
    const row = move === undefined ? undefined : rows[clamp(position + move, 0, rows.length - 1)];
    if (!row) return;
    event.preventDefault();
    onSelect(row.name);
  }

  const first = Math.max(Math.floor(scrollTop / rowHeight) - SPARE_ROWS, 0);
  const shown = rows.slice(first, first + rowsInView + 2 * SPARE_ROWS);

  return (
    <section class="card tensors" aria-labelledby="tensors-title">
      <div class="card-heading">
        <h2 id="tensors-title">Tensors</h2>
        <p class="hint" role="status">
          {query && `${formatCount(rows.length)} of `}
          {formatCount(searchable.length)}
        </p>
        <input
          type="search"
          class="last"
          aria-label="Search the tensors"
          placeholder="Search name, op, dtype, formula"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      <table
        ref={table}
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA in HTML allows a table to be a grid.
        role="grid"
        tabIndex={0}
        class={isNarrow ? "narrow" : undefined}
        style={{ height: `${HEIGHT}px`, "--row": `${rowHeight}px`, ...columns }}
        aria-labelledby="tensors-title"
        aria-rowcount={rows.length + 1}
        aria-activedescendant={shown[position - first] && `tensor-${position}`}
        onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
        onKeyDown={onKeyDown}
      >
        <thead class={isNarrow ? "unseen" : undefined}>
          <tr aria-rowindex={1}>
            {["Name", "Op", "dtype", "Formula", "Current size"].map((heading) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody style={{ height: `${rows.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` }}>
          {shown.map((tensor, index) => {
            const isFailing = tensor.producer !== null && tensor.producer === evaluation.fault?.node;
            const cells = {
              name: tensor.name,
              op: tensor.op,
              dtype: tensor.dtype ?? "?",
              formula: formatDims(tensor.dims),
              current: isFailing ? "fails" : formatCurrent(tensor, evaluation),
            };
            return (
              <tr
                key={tensor.name}
                id={`tensor-${first + index}`}
                class={isFailing ? "failing" : undefined}
                aria-rowindex={first + index + 2}
                aria-selected={tensor.name === selected}
                onClick={() => onSelect(tensor.name)}
              >
                {Object.entries(cells).map(([column, text]) => (
                  <td class={column} title={text}>
                    <bdi>{text}</bdi>
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

/** Some models have long names and others long formulas, so the two columns share their room by need. */
function columnShares({ tensors }: Outline) {
  const shareFor = (textOf: (tensor: TensorRow) => string) => {
    const lengths = Uint32Array.from(tensors.values(), (tensor) => textOf(tensor).length).sort();
    return `${clamp(lengths[Math.floor(0.9 * lengths.length)] ?? 0, 24, 52)}fr`;
  };
  return { "--name": shareFor(({ name }) => name), "--formula": shareFor(({ dims }) => formatDims(dims)) };
}
