import { encode as flexbuffer } from "flatbuffers/js/flexbuffers.js";
import { ints, pairs, scalar, typed, variable, zeros } from "../support/tflite.js";
import { REFUSED, testOps } from "./op_case.js";

const none = undefined;
const image = ["n", "h", "w", 4];
const evenSizes = { evenSizes: true };
const window = (padding, height, width, more) => ({ padding, stride_h: height, stride_w: width, ...more });
const dilated = { dilation_h_factor: 2, dilation_w_factor: 3 };
const filter = { filter_height: 3, filter_width: 2 };

testOps([
  ["CONV_2D", [image, zeros([8, 3, 5, 4]), zeros([8])], window("SAME", 2, 3), "[n, ceil(h/2), ceil(w/3), 8]"],
  ["CONV_2D", [image, zeros([8, 3, 2, 4]), zeros([8])], window("VALID", 2, 1, dilated), "[n, ceil((h-4)/2), w-3, 8]"],
  ["CONV_2D", [image, zeros([6, 1, 1, 2]), zeros([6])], window("SAME", 1, 1), "[n, h, w, 6]"],
  ["CONV_2D", [image, zeros([6, 1, 1, 3]), zeros([6])], window("SAME", 1, 1), REFUSED],
  ["CONV_2D", [image, zeros([6, 1, 1, 4]), zeros([5])], window("SAME", 1, 1), REFUSED],
  ["CONV_2D", [image, zeros([6, 1, 1, 4]), zeros([6])], window("SAME", 0, 1), REFUSED],
  ["CONV_2D", [[1, 2, 2, 4], zeros([6, 5, 5, 4]), zeros([6])], window("VALID", 1, 1), REFUSED],
  ["DEPTHWISE_CONV_2D", [image, zeros([1, 3, 3, 8]), zeros([8])], window("VALID", 1, 1, dilated), "[n, h-4, w-6, 8]"],
  ["DEPTHWISE_CONV_2D", [image, zeros([1, 3, 3, 4])], window("SAME", 2, 2), "[n, ceil(h/2), ceil(w/2), 4]"],
  ["DEPTHWISE_CONV_2D", [image, zeros([1, 3, 3, 6])], window("SAME", 2, 2), REFUSED],
  [
    "CONV_3D",
    [["n", "d", "h", "w", 2], zeros([2, 3, 1, 2, 5])],
    window("VALID", 1, 3, { stride_d: 2, dilation_d_factor: 2 }),
    "[n, ceil((d-2)/2), h-2, ceil(w/3), 5]",
  ],
  ["TRANSPOSE_CONV", [ints(1, 8, 10, 6), zeros([6, 3, 3, 4]), [1, 4, 5, 4]], window("SAME", 2, 2), "[1, 8, 10, 6]"],
  ["TRANSPOSE_CONV", [ints(1, 8, 10, 6), zeros([6, 3, 3, 4]), [1, 4, 5, 3]], window("SAME", 2, 2), REFUSED],
  [
    "CONV_3D_TRANSPOSE",
    [ints(1, 4, 6, 8, 5), zeros([2, 2, 2, 5, 3]), [1, 2, 3, 4, 3]],
    window("SAME", 2, 2, { stride_d: 2 }),
    "[1, 4, 6, 8, 5]",
  ],
  ["MAX_POOL_2D", [image], window("VALID", 2, 2, filter), "[n, floor((h-1)/2), floor(w/2), 4]"],
  ["AVERAGE_POOL_2D", [image], window("SAME", 3, 1, filter), "[n, ceil(h/3), w, 4]"],
  ["L2_POOL_2D", [image], window("VALID", 1, 1, filter), "[n, h-2, w-1, 4]"],
  ["MAX_POOL_2D", [[1, 2, 1, 4]], window("VALID", 2, 2, filter), "[1, 0, 0, 4]"],
  ["RESIZE_BILINEAR", [image, ints(5, 9)], none, "[n, 5, 9, 4]"],
  ["RESIZE_NEAREST_NEIGHBOR", [image, typed("int32", [2])], none, "[n, ?, ?, 4]"],

  ["SPACE_TO_DEPTH", [image], { block_size: 3 }, "[n, h/3, w/3, 36]", evenSizes],
  ["SPACE_TO_DEPTH", [image], { block_size: 5 }, REFUSED],
  ["DEPTH_TO_SPACE", [image], { block_size: 2 }, "[n, 2*h, 2*w, 1]"],
  ["DEPTH_TO_SPACE", [image], { block_size: 3 }, REFUSED],
  ["SPACE_TO_BATCH_ND", [image, ints(2, 3), pairs([1, 1], [0, 3])], none, "[6*n, h/2+1, w/3+1, 4]", evenSizes],
  ["SPACE_TO_BATCH_ND", [["n", "h", 4], ints(2), pairs([0, 0])], none, "[2*n, h/2, 4]", evenSizes],
  ["SPACE_TO_BATCH_ND", [["n", "h", 4], ints(2), pairs([0, 1])], none, REFUSED],
  ["BATCH_TO_SPACE_ND", [[12, "h", "w", 4], ints(2, 3), pairs([1, 0], [2, 2])], none, "[2, 2*h-1, 3*w-4, 4]"],
  ["BATCH_TO_SPACE_ND", [[5, "h", 4], ints(2), pairs([0, 0])], none, REFUSED],

  ["FULLY_CONNECTED", [["n", "t", 2, 4], zeros([5, 8]), null], {}, "[n*t, 5]"],
  ["FULLY_CONNECTED", [["n", "t", 8], ["k", 8], null], { keep_num_dims: true }, "[n, t, k]"],
  ["FULLY_CONNECTED", [["n", 16], zeros([5, 8]), zeros([5])], { keep_num_dims: true }, REFUSED],
  ["FULLY_CONNECTED", [["n", 8], zeros([5, 8]), zeros([4])], {}, REFUSED],
  ["BATCH_MATMUL", [["n", 1, "t", 4], zeros([3, 4, 5])], {}, "[n, 3, t, 5]"],
  ["BATCH_MATMUL", [["n", 4, "t"], zeros([5, 4])], { adj_x: true, adj_y: true }, "[n, t, 5]"],
  ["BATCH_MATMUL", [["n", "t", 3], zeros([4, 5])], {}, REFUSED],

  ["NON_MAX_SUPPRESSION_V4", [["t", 4], ["t"], scalar(20), zeros([]), zeros([])], none, ["int32 [20]", "int32 []"]],
  [
    "NON_MAX_SUPPRESSION_V5",
    [["t", 4], ["t"], typed("int32", []), zeros([]), zeros([]), zeros([])],
    none,
    ["int32 [?]", "[?]", "int32 []"],
  ],
]);

// Five features in, six cells, and an optional projection to three.
const times = (count, tensor) => new Array(count).fill(tensor);
const rnnWeights = (units) => [zeros([units, 5]), zeros([units, units]), zeros([units])];
const lstmWeights = (size) => [
  ...times(4, zeros([6, 5])),
  ...times(4, zeros([6, size])),
  ...times(3, null),
  ...times(4, zeros([6])),
  size === 6 ? null : zeros([size, 6]),
  null,
];
const lstmState = (size) => [variable([2, size]), variable([2, 6])];
const biRnn = [...rnnWeights(6), variable([2, 6]), ...rnnWeights(4), variable([2, 4]), ...times(3, null)];
const biLstm = [...lstmWeights(3), ...lstmWeights(3), ...lstmState(3), ...lstmState(3), ...times(9, null)];

testOps([
  ["RNN", [[2, 5], ...rnnWeights(6), variable([2, 6])], none, "[2, 6]"],
  ["UNIDIRECTIONAL_SEQUENCE_RNN", [[2, "t", 5], ...rnnWeights(6), variable([2, 6])], {}, "[2, t, 6]"],
  ["UNIDIRECTIONAL_SEQUENCE_RNN", [["t", 2, 5], ...rnnWeights(6), variable([2, 6])], { time_major: true }, "[t, 2, 6]"],
  ["UNIDIRECTIONAL_SEQUENCE_RNN", [[3, "t", 5], ...rnnWeights(6), variable([2, 6])], {}, REFUSED],
  ["BIDIRECTIONAL_SEQUENCE_RNN", [[2, "t", 5], ...biRnn], {}, ["[2, t, 6]", "[2, t, 4]"]],
  ["BIDIRECTIONAL_SEQUENCE_RNN", [["t", 2, 5], ...biRnn], { time_major: true, merge_outputs: true }, "[t, 2, 10]"],
  ["LSTM", [[2, 5], ...lstmWeights(3), ...lstmState(3)], {}, "[2, 3]"],
  [
    "LSTM",
    [["n", 5], ["n", 6], zeros([24, 11]), zeros([24]), ["n", 6]],
    { kernel_type: "BASIC" },
    ["[n, 6]", "[n, 6]", "[n, 11]", "[n, 24]"],
  ],
  ["UNIDIRECTIONAL_SEQUENCE_LSTM", [[2, "t", 5], ...lstmWeights(6), ...lstmState(6)], {}, "[2, t, 6]"],
  [
    "UNIDIRECTIONAL_SEQUENCE_LSTM",
    [["t", 2, 5], ...lstmWeights(3), ...lstmState(3)],
    { time_major: true },
    "[t, 2, 3]",
  ],
  ["UNIDIRECTIONAL_SEQUENCE_LSTM", [[3, "t", 5], ...lstmWeights(6), ...lstmState(6)], {}, REFUSED],
  ["UNIDIRECTIONAL_SEQUENCE_LSTM", [[2, "t", 4], ...lstmWeights(6), ...lstmState(6)], {}, REFUSED],
  ["BIDIRECTIONAL_SEQUENCE_LSTM", [["t", 2, 5], ...biLstm], {}, ["[t, 2, 3]", "[t, 2, 3]"]],
  ["BIDIRECTIONAL_SEQUENCE_LSTM", [[2, "t", 5], ...biLstm], { time_major: false, merge_outputs: true }, "[2, t, 6]"],
  ["SVDF", [[2, 5], zeros([6, 5]), zeros([6, 4]), zeros([3]), variable([2, 24])], { rank: 2 }, "[2, 3]"],
]);

/** MediaPipe stores a C struct of ints: the padding, the strides, and for pooling the window, width first. */
const struct = (padding, ...fields) => new Uint8Array(Int32Array.of({ SAME: 1, VALID: 2 }[padding], ...fields).buffer);
const detection = flexbuffer({
  max_detections: 10,
  max_classes_per_detection: 2,
  num_classes: 3,
  nms_iou_threshold: 0.5,
});
const boxes = (batch) => [
  [batch, "t", 4],
  [batch, "t", 4],
  ["t", 4],
];

testOps([
  ["TFLite_Detection_PostProcess", boxes(1), detection, ["[1, 20, 4]", "[1, 20]", "[1, 20]", "[1]"]],
  ["TFLite_Detection_PostProcess", boxes(2), detection, REFUSED],
  ["Convolution2DTransposeBias", [image, zeros([6, 2, 2, 4]), zeros([6])], struct("VALID", 3, 2), "[n, 2*h, 3*w-1, 6]"],
  [
    "Convolution2DTransposeBias",
    [image, zeros([6, 2, 4, 4]), zeros([6])],
    struct("SAME", 2, 2),
    "[n, 2*h-h%2, 2*w-w%2, 6]",
  ],
  [
    "MaxPoolingWithArgmax2D",
    [image],
    struct("SAME", 2, 3, 2, 3, 0, 0, 0, 0, 0),
    times(2, "[n, ceil(h/3), ceil(w/2), 4]"),
  ],
  ["MaxUnpooling2D", [image, image], struct("SAME", 2, 3, 2, 3, 0, 0, 0, 0, 0), "[n, 3*h, 2*w, 4]"],
]);
