const PATHS = {
  play: "M5 3v10l8-5z",
  pause: "M5.5 3v10M10.5 3v10",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3.5v9M3.5 8h9",
  copy: "M6 6h7v7H6zM3 10V3h7",
  upload: "M8 10V3M5 6l3-3 3 3M3 11v2h10v-2",
  download: "M8 3v7M5 7l3 3 3-3M3 11v2h10v-2",
  arrow: "M3 8h10M9 4l4 4-4 4",
  grip: "M6 4v.1M10 4v.1M6 8v.1M10 8v.1M6 12v.1M10 12v.1",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
