// The pictures are all this size. The width and the height are multiples of 3, which keeps the nine tiles whole.
export const WIDTH = 576;
export const HEIGHT = 384;

type Context = OffscreenCanvasRenderingContext2D;

function pictureOf(draw: (context: Context) => void): ImageData {
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext("2d", { willReadFrequently: true }) as Context;
  draw(context);
  return context.getImageData(0, 0, WIDTH, HEIGHT);
}

/** A photo, cropped to fill the frame. */
export async function readPhoto(file: Blob): Promise<ImageData> {
  const photo = await createImageBitmap(file);
  const scale = Math.max(WIDTH / photo.width, HEIGHT / photo.height);
  const [width, height] = [photo.width * scale, photo.height * scale];
  const picture = pictureOf((context) => {
    fill(context, "#fff", `M0 0H${WIDTH}V${HEIGHT}H0z`);
    context.imageSmoothingQuality = "high";
    context.drawImage(photo, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);
  });
  photo.close();
  return picture;
}

/** A red balloon over green hills in a blue sky, so that each channel has a subject of its own. */
export function drawBalloon(): ImageData {
  return pictureOf((context) => {
    context.translate(-12, -9);
    const sky = context.createLinearGradient(0, 0, 0, HEIGHT * 0.8);
    sky.addColorStop(0, "#2f7be8");
    sky.addColorStop(0.6, "#8fcdf7");
    sky.addColorStop(1, "#ffe9c4");
    fill(context, sky, "M0 0H600V402H0z");
    fill(context, "#ffe27a", "M450 250a48 48 0 1 1 0 .1z");
    fill(context, "#ffffffe6", "M58 122a17 17 0 0 1 6-33 27 27 0 0 1 51-8 21 21 0 1 1 15 41z");
    fill(context, "#ffffffcc", "M452 92a13 13 0 0 1 5-25 21 21 0 0 1 39-6 16 16 0 1 1 12 31z");
    fill(context, "#7f9fd6", "M0 300l74-72 52 46 44-30 92 70 130-36 48 16 70-22 90 34v96H0z");
    fill(context, "#57bd6a", "M0 322c110-46 210 8 330 4s190-40 270-22v98H0z");
    fill(context, "#1f9657", "M0 372c120-30 220-26 330-6s190 8 270-16v52H0z");
    for (const [x, y] of [
      [70, 372],
      [104, 364],
      [520, 374],
    ]) {
      fill(context, "#0c5c3d", `M${x} ${y}h-16l16-54 16 54z`);
    }

    context.translate(290, 34);
    context.strokeStyle = "#4a2f24";
    context.lineWidth = 2;
    context.stroke(new Path2D("M-22 196l9 32M22 196l-9 32"));
    fill(context, "#7a4526", "M-17 226h34l-4 26h-26z");
    const envelope = "M0 0C56 0 92 38 92 84c0 48-48 82-68 114h-48C-44 166-92 132-92 84-92 38-56 0 0 0z";
    for (const [colour, squeeze] of [
      ["#ee3a34", 1],
      ["#fff3d6", 0.8],
      ["#ee3a34", 0.7],
      ["#ffc233", 0.62],
    ] as const) {
      context.scale(squeeze, 1);
      fill(context, colour, envelope);
    }
  });
}

function fill(context: Context, style: string | CanvasGradient, path: string) {
  context.fillStyle = style;
  context.fill(new Path2D(path));
}
