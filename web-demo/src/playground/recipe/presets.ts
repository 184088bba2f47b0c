import type { Recipe } from "./recipe.ts";

export interface Preset {
  readonly title: string;
  readonly story: string;
  readonly recipe: Recipe;
}

export const PRESETS: readonly [Preset, ...Preset[]] = [
  {
    title: "NHWC to NCHW",
    story: "A canvas keeps the red, green and blue of a pixel together. Most models want one whole plane per colour.",
    recipe: { shape: "n=1, h=4, w=5, c=3", steps: [{ kind: "transpose", text: "0, 3, 1, 2" }], colourAxis: 3 },
  },
  {
    title: "YOLO output",
    story:
      "A detector gives one row per field: every x, then every y, and so on. To filter boxes, you want one row each.",
    recipe: { shape: "n=1, field=6, box=8", steps: [{ kind: "transpose", text: "0, 2, 1" }], colourAxis: 1 },
  },
  {
    title: "ViT patches",
    story: "A vision transformer cuts the picture into 2 × 2 patches, and flattens each patch into one token.",
    recipe: {
      shape: "c=3, H=6, W=4",
      steps: [{ kind: "rearrange", text: "c (h p) (w q) -> (h w) (p q c)", sizes: "p=2, q=2" }],
      colourAxis: 0,
    },
  },
  {
    title: "Attention heads",
    story: "A reshape splits each token's features among the heads. A transpose then gives each head all the tokens.",
    recipe: {
      shape: "b=1, seq=4, model=12",
      steps: [
        { kind: "reshape", text: "1, 4, head=3, d=4" },
        { kind: "transpose", text: "0, 2, 1, 3" },
      ],
      colourAxis: 1,
    },
  },
  {
    title: "Channel shuffle",
    story: "ShuffleNet deals the channels of two groups together like cards: split, swap, and merge again.",
    recipe: {
      shape: "c=6, h=2, w=3",
      steps: [
        { kind: "reshape", text: "g=2, k=3, 2, 3" },
        { kind: "transpose", text: "1, 0, 2, 3" },
        { kind: "reshape", text: "c=6, 2, 3" },
      ],
      colourAxis: 0,
    },
  },
  {
    title: "Pixel shuffle",
    story: "Super-resolution weaves four small channels into one picture that is twice as high and twice as wide.",
    recipe: {
      shape: "c=4, h=3, w=4",
      steps: [{ kind: "rearrange", text: "(i j) h w -> (h i) (w j)", sizes: "i=2" }],
      colourAxis: 0,
    },
  },
];
