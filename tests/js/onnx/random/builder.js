// Grows a random ONNX graph, one node at a time.
import { ints, node, onnxModel, scalar } from "../../support/onnx.js";

export class RandomGraph {
  nodes = [];
  initializers = {};
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1) >>> 0 || 1;
  }

  /** From `low` to `high`, both included. */
  int(low, high) {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return low + ((this.#state >>> 4) % (high - low + 1));
  }
  flip = () => this.int(0, 1);
  pick = (...choices) => choices[this.int(0, choices.length - 1)];
  list = (length, make) => Array.from({ length }, (_, i) => make(i));
  maybe = (value) => (this.flip() ? value : undefined);

  shuffled(length) {
    const order = [];
    for (let i = 0; i < length; i++) order.splice(this.int(0, i), 0, i);
    return order;
  }
  /** An axis, counted from either end. */
  axis = (rank) => this.int(-rank, rank - 1);
  axes = (rank) =>
    this.shuffled(rank)
      .slice(0, this.int(1, rank))
      .map((axis) => axis - rank * this.flip());

  /** Adds a node whose inputs are names or constants, and gives the names of its outputs. */
  addMany(op, inputs, attributes, outputCount) {
    const id = `${op.split(":").at(-1)}${this.nodes.length}`;
    const names = inputs.map((input, i) => {
      if (!input?.isTensor) return input ?? "";
      this.initializers[`${id}_in${i}`] = input;
      return `${id}_in${i}`;
    });
    const outputs = this.list(outputCount, (i) => `${id}_${i}`);
    this.nodes.push(node(op, names, outputs, attributes, id));
    return outputs;
  }
  add = (op, inputs, attributes) => this.addMany(op, inputs, attributes, 1)[0];

  /** One size of `x`, as a tensor of shape [1]. */
  sizeOf = (x, axis = this.axis(x.shape.length)) => this.add("Gather", [this.add("Shape", [x.name]), ints(axis)]);

  /** Arithmetic on the sizes of `x`, as exporters write it, in a tensor of shape [1]. */
  formula(x, depth = this.int(0, 2)) {
    if (depth === 0) return this.sizeOf(x);
    const a = this.formula(x, depth - 1);
    const b = () => (this.flip() ? ints(this.int(-2, 5)) : this.sizeOf(x));
    const divisor = () => ints(this.pick(2, 3, 4, -2));
    const throughFloat = () => {
      const factor = scalar(this.pick(0.5, 0.7, 1.5, 3, 1 / 3), "float32");
      const scaled = this.add(this.pick("Mul", "Div"), [this.add("Cast", [a], { to: 1 }), factor]);
      return this.add("Cast", [this.add(this.pick("Floor", "Ceil", "Identity"), [scaled])], { to: 7 });
    };
    const comparison = () => this.add(this.pick("Less", "Equal", "GreaterOrEqual", "Greater", "LessOrEqual"), [a, b()]);
    return this.pick(
      () => this.add(this.pick("Add", "Sub", "Min", "Max"), [a, b()]),
      () => this.add(this.pick("Add", "Sub"), [b(), a]),
      () => this.add("Mul", [a, ints(this.int(-1, 2))]),
      () => this.add(this.pick("Div", "Mod"), [a, divisor()]),
      () => this.add("Mod", [a, divisor()], { fmod: 1 }),
      () => this.add(this.pick("Neg", "Abs"), [a]),
      () => this.add("Where", [comparison(), b(), a]),
      throughFloat,
    )();
  }

  /** A vector of numbers and tensors of shape [1]. */
  vector(items) {
    if (!items.some((item) => typeof item === "string")) return ints(...items);
    const parts = items.map((item) => (typeof item === "string" ? item : ints(item)));
    return this.add("Concat", parts, { axis: 0 });
  }

  /** Every tensor is an output. */
  model(inputShape) {
    const { nodes, initializers } = this;
    const outputs = nodes.filter(({ opType }) => opType !== "SplitToSequence").flatMap(({ output }) => output);
    return onnxModel({ inputs: { x: inputShape }, initializers, nodes, outputs });
  }
}
