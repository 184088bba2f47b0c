import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { fromPixels, reshape, toPixels, transpose } from "shapewright/layout";
import { useFileDrop } from "../../ui/hooks.ts";
import { Icon } from "../../ui/icon.tsx";
import { range } from "../../ui/numbers.ts";
import { formatList } from "../../ui/text.ts";
import { drawBalloon, HEIGHT, readPhoto, WIDTH } from "./picture.ts";

const CHANNELS = ["R", "G", "B"];
const TO_HWC = [1, 2, 0];

/** Four pixels in which each value is its channel: enough to show the order in memory. */
const SAMPLE = { data: Uint8Array.from(range(12), (offset) => offset / 4), shape: [3, 2, 2] };

function convert(picture: ImageData) {
  const planar = fromPixels(picture, { layout: "CHW" });
  const area = HEIGHT * WIDTH;
  const planeOf = (channel: number) => ({
    data: planar.data.subarray(channel * area, (channel + 1) * area),
    shape: [1, HEIGHT, WIDTH],
  });
  return {
    planes: range(3).map((channel) => toPixels(planeOf(channel), { layout: "CHW" }).data),
    reshaped: toPixels(reshape(planar, [HEIGHT, WIDTH, 3]), { layout: "HWC" }).data,
    transposed: toPixels(transpose(planar, TO_HWC), { layout: "HWC" }).data,
  };
}

/** One picture in CHW, brought to HWC the wrong way and the right way. */
export function ClassicMistake() {
  const [picture, setPicture] = useState(drawBalloon);
  const [problem, setProblem] = useState("");
  const { planes, reshaped, transposed } = useMemo(() => convert(picture), [picture]);
  const isDropping = useFileDrop(({ files }) => open(files[0]));

  async function open(file: File | undefined) {
    if (!file) return;
    try {
      setPicture(await readPhoto(file));
      setProblem("");
    } catch {
      setProblem(`"${file.name}" is not a picture that this browser can read. Models go in the Model view.`);
    }
  }

  return (
    <section class={isDropping ? "mistake dropping" : "mistake"} aria-labelledby="mistake-title">
      <div class="lead">
        <h1 id="mistake-title">Reshape is not transpose.</h1>
        <p>
          Both turn this <code>{formatList([3, HEIGHT, WIDTH])}</code> picture into{" "}
          <code>{formatList([HEIGHT, WIDTH, 3])}</code>, and neither reports an error. Only one gives the picture back.
        </p>
        <label class="button">
          <Icon name="upload" />
          Drop or pick a photo
          <input
            class="unseen"
            type="file"
            name="photo"
            accept="image/*"
            onChange={(event) => open(event.currentTarget.files?.[0])}
          />
        </label>
      </div>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <figure class="source">
        <div class="planes">
          {["red", "green", "blue"].map((name, channel) => (
            <div class={`plane channel-${channel}`}>
              <Picture pixels={planes[channel] as Uint8ClampedArray} label={`The ${name} plane`} />
            </div>
          ))}
        </div>
        <Caption title="The input" code="x in CHW" order={SAMPLE.data} groupSize={4}>
          Memory holds all the red, then the green, then the blue.
        </Caption>
      </figure>
      <figure class="wrong">
        <Picture pixels={reshaped} label="The reshaped picture: nine grey tiles" />
        <Caption title="Reshaped" code="reshape(x, [H, W, 3])" order={reshape(SAMPLE, [2, 2, 3]).data} groupSize={3}>
          Nothing moves, so three reds are read as one grey pixel.
        </Caption>
      </figure>
      <figure class="right">
        <Picture pixels={transposed} label="The transposed picture, whole and in colour" />
        <Caption title="Transposed" code="transpose(x, [1, 2, 0])" order={transpose(SAMPLE, TO_HWC).data} groupSize={3}>
          Values move, so each pixel gets its red, green and blue.
        </Caption>
      </figure>
    </section>
  );
}

function Picture({ pixels, label }: { pixels: Uint8ClampedArray; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(pixels as Uint8ClampedArray<ArrayBuffer>, WIDTH, HEIGHT);
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [pixels]);
  return <canvas ref={canvas} width={WIDTH} height={HEIGHT} role="img" aria-label={label} />;
}

interface CaptionProps {
  title: string;
  code: string;
  /** The channel of each value in memory, and how many of them are read as one plane or pixel. */
  order: Uint8Array;
  groupSize: number;
  children: ComponentChildren;
}

function Caption({ title, code, order, groupSize, children }: CaptionProps) {
  return (
    <figcaption>
      <div class="verdict">
        <strong>{title}</strong> <code>{code}</code>
      </div>
      <div class="order">
        {range(order.length / groupSize).map((group) => (
          <span>
            {[...order.subarray(group * groupSize, (group + 1) * groupSize)].map((channel) => (
              <i class={`channel-${channel}`}>{CHANNELS[channel]}</i>
            ))}
          </span>
        ))}
      </div>
      <p>{children}</p>
    </figcaption>
  );
}
