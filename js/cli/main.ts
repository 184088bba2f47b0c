#!/usr/bin/env node
import type { Command as CommandType } from "commander";
import { ShapewrightError } from "../error.js";
import { check, fix, inspect, type Outcome } from "./commands.js";
import { collectDims, collectInput, collectValue, type ModelFlags, parseAxis } from "./flags.js";
import { Command, CommanderError, load } from "./startup.js";
import { asJson, asLines, paint } from "./terminal.js";

const EXIT_SIZES_FAIL = 1;
const EXIT_CANNOT_RUN = 2;

const EXAMPLES = {
  inspect: [
    "shapewright inspect model.onnx",
    "shapewright inspect model.tflite --input image=1x224x224x3 --all",
    "shapewright inspect saved_model/ --filter conv --json",
    "shapewright inspect model.onnx --explain logits --axis 2",
  ],
  check: [
    "shapewright check model.onnx --input x=1,3,720,1280",
    "shapewright check vad.onnx --dim batch=1 --value sr=16000",
  ],
  fix: ["shapewright fix model.onnx --dim batch=1 --dim seq=128 -o static.onnx"],
};

const examples = (lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;

const program = new Command("shapewright")
  .description("Shows the shapes in an ONNX, TensorFlow, TF.js or TFLite model, and which input sizes work.")
  .version(load("shapewright/package.json").version)
  .addHelpText("after", examples(Object.values(EXAMPLES).flat()))
  .addHelpText("after", "\nExit status: 0 on success, 1 if the sizes do not work, 2 for any other failure.")
  .showHelpAfterError("Run with --help for examples.")
  .configureOutput({ outputError: (message, write) => write(`${asLines(message.trimEnd())}\n`) })
  .exitOverride();

function report(error: unknown, isJson: boolean): void {
  const { message } = error as Error;
  const { code, node } = error instanceof ShapewrightError ? error : { code: undefined, node: undefined };
  if (isJson) process.stdout.write(asJson({ ok: false, error: { code, node, message } }));
  process.stderr.write(`${paint("red", "error", process.stderr)}: ${asLines(message)}\n`);
  process.exitCode = code === "SHAPE_MISMATCH" ? EXIT_SIZES_FAIL : EXIT_CANNOT_RUN;
}

function addCommand<Flags extends ModelFlags>(
  name: keyof typeof EXAMPLES,
  description: string,
  run: (model: string, flags: Flags) => Promise<Outcome>,
): CommandType {
  return program
    .command(name)
    .description(description)
    .argument("<model>", "a model's file, folder or URL")
    .option("-i, --input <name=shape>", "set an input's shape, such as x=1,3,640,640 (repeatable)", collectInput)
    .option("-d, --dim <name=size>", "fix a named dimension, such as batch=1 (repeatable)", collectDims)
    .option("--value <name=value>", "give a small input's value, such as sr=16000 (repeatable)", collectValue)
    .option("--signature <key>", "choose a SavedModel or TFLite signature")
    .option("--json", "print JSON")
    .addHelpText("after", examples(EXAMPLES[name]))
    .action(async (model: string, flags: Flags) => {
      try {
        const { json, lines } = await run(model, flags);
        process.exitCode = json.ok ? 0 : EXIT_SIZES_FAIL;
        process.stdout.write(flags.json ? asJson(json) : `${lines().join("\n")}\n`);
      } catch (error) {
        report(error, flags.json ?? false);
      }
    });
}

addCommand("inspect", "print inputs, outputs, constraints and warnings", inspect)
  .option("-a, --all", "list every tensor")
  .option("-f, --filter <text>", "list the tensors whose name or op contains this text")
  .option("-e, --explain <tensor>", "show the nodes and input axes that decide this tensor's shape")
  .option("--axis <axis>", "explain one axis only", parseAxis);
addCommand("check", "exit with 1 if the sizes do not work", check);
addCommand("fix", "write an ONNX model with every inferred shape in it", fix).requiredOption(
  "-o, --output <file>",
  "where to write the model",
);

// A reader that has seen enough, such as `head`, closes the pipe.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && stream === process.stdout) report(error, false);
    process.exit();
  });
}

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? 0 : EXIT_CANNOT_RUN;
}
