#include "formats/tensorflow/outputs.hpp"

#include "base/hash_index.hpp"
#include "formats/tensorflow/attributes.hpp"

namespace shapewright::tensorflow {
namespace {

/// Each line is a layout, a colon, and the ops that have it.
constexpr std::string_view kLayouts =
    ":Assert AssignAddVariableOp AssignSubVariableOp AssignVariableOp ControlTrigger DestroyResourceOp "
    "DisableCopyOnRead InitializeTable InitializeTableFromTextFileV2 InitializeTableV2 LookupTableImport "
    "LookupTableImportV2 LookupTableInsert LookupTableInsertV2 LookupTableRemoveV2 MergeV2Checkpoints NoOp PrintV2 "
    "ResourceScatterAdd ResourceScatterNdUpdate ResourceScatterUpdate ResourceStridedSliceAssign SaveV2 "
    "SimpleMLLoadModelFromPathWithHandle TensorArrayClose TensorArrayCloseV2 TensorArrayCloseV3 _Retval\n"
    "i cs f o ci co h:BlockLSTM BlockLSTMV2 LSTMBlockCell\n"
    "r0 r1:BroadcastGradientArgs\n"
    "decoded_indices*top_paths decoded_values*top_paths decoded_shape*top_paths "
    "log_probability:CTCBeamSearchDecoder\n"
    "decoded_indices decoded_values decoded_shape log_probability:CTCGreedyDecoder\n"
    "loss gradient:CTCLoss CTCLossV2\n"
    "output*Tout:Case EagerPyFunc If PartitionedCall PyFunc PyFuncStateless StatefulPartitionedCall StatelessCase "
    "StatelessIf XlaCallModule\n"
    "nmsed_boxes nmsed_scores nmsed_classes valid_detections:CombinedNonMaxSuppression\n"
    "output*N:ConcatOffset ShapeN\n"
    "output*OUT_TYPE:DecodeCSV\n"
    "audio sample_rate:DecodeWav\n"
    "result_indices result_values result_shape:DenseToDenseSetOperation DenseToSparseSetOperation\n"
    "output*num_partitions:DynamicPartition\n"
    "e v:Eig SelfAdjointEigV2\n"
    "output row_pooling_sequence col_pooling_sequence:FractionalAvgPool FractionalMaxPool\n"
    "y batch_mean batch_variance reserve_space_1 reserve_space_2:FusedBatchNorm FusedBatchNormV2\n"
    "x_backprop scale_backprop offset_backprop reserve_space_3 reserve_space_4:FusedBatchNormGrad "
    "FusedBatchNormGradV2\n"
    "x_backprop scale_backprop offset_backprop reserve_space_4 reserve_space_5:FusedBatchNormGradV3\n"
    "y batch_mean batch_variance reserve_space_1 reserve_space_2 reserve_space_3:FusedBatchNormV3 _FusedBatchNormEx\n"
    "r u c h:GRUBlockCell\n"
    "output*T:IdentityN StatelessWhile While\n"
    "output*output_types:IteratorGetNext OptionalGetValue\n"
    "out idx:ListDiff\n"
    "sign log_abs_determinant:LogMatrixDeterminant\n"
    "keys values:LookupTableExportV2\n"
    "lu p:Lu\n"
    "output argmax:MaxPoolWithArgmax\n"
    "output value_index:Merge RefMerge\n"
    "selected_indices valid_outputs:NonMaxSuppressionV4\n"
    "selected_indices selected_scores valid_outputs:NonMaxSuppressionV5\n"
    "sparse_indices*Nsparse sparse_values*sparse_types sparse_shapes*Nsparse dense_values*Tdense:ParseExample\n"
    "sparse_indices*num_sparse sparse_values*sparse_types sparse_shapes*num_sparse dense_values*Tdense "
    "ragged_values*ragged_value_types ragged_row_splits*ragged_split_types:ParseExampleV2\n"
    "sparse_indices*num_sparse sparse_values*sparse_types sparse_shapes*num_sparse "
    "dense_values*Tdense:ParseSingleExample\n"
    "q r:Qr\n"
    "output output_min output_max:QuantizeDownAndShrinkRange QuantizeV2 QuantizedConcat QuantizedReshape Requantize\n"
    "z min_z max_z:QuantizedAdd QuantizedMul\n"
    "output min_output max_output:QuantizedAvgPool QuantizedConv2D QuantizedMaxPool\n"
    "output min_out max_out:QuantizedBiasAdd\n"
    "out min_out max_out:QuantizedMatMul\n"
    "activations min_activations max_activations:QuantizedRelu QuantizedRelu6\n"
    "output*component_types:QueueDequeueManyV2 QueueDequeueUpToV2 QueueDequeueV2\n"
    "output_nested_splits*OUTPUT_RAGGED_RANK output_dense_values:RaggedGather\n"
    "rt_nested_splits rt_dense_values:RaggedRange\n"
    "output_nested_splits*output_ragged_rank output_dense_values:RaggedTensorFromVariant\n"
    "sparse_indices sparse_values sparse_dense_shape:RaggedTensorToSparse\n"
    "output_false output_true:RefSwitch Switch\n"
    "output_min output_max:RequantizationRange\n"
    "output*dtypes:RestoreV2\n"
    "begin size bboxes:SampleDistortedBoundingBox SampleDistortedBoundingBoxV2 StatelessSampleDistortedBoundingBox\n"
    "dense_predictions dense_col_representation:SimpleMLInferenceOpWithHandle\n"
    "loss backprop:SoftmaxCrossEntropyWithLogits SparseSoftmaxCrossEntropyWithLogits\n"
    "sum_indices sum_values sum_shape:SparseAdd\n"
    "output_indices output_values output_shape:SparseConcat SparseCross SparseCrossHashed SparseSlice\n"
    "output_indices output_values empty_row_indicator reverse_index_map:SparseFillEmptyRows\n"
    "output_indices output_values:SparseReorder SparseSparseMaximum SparseSparseMinimum\n"
    "output_indices output_shape:SparseReshape\n"
    "output_indices*num_split output_values*num_split output_shape*num_split:SparseSplit\n"
    "output*num_split:Split SplitV\n"
    "key counter:StatelessRandomGetKeyCounter\n"
    "key counter alg:StatelessRandomGetKeyCounterAlg\n"
    "ngrams ngrams_splits:StringNGrams\n"
    "indices values shape:StringSplit StringSplitV2\n"
    "s u v:Svd\n"
    "value lengths:TensorArrayConcat TensorArrayConcatV2 TensorArrayConcatV3\n"
    "handle flow:TensorArrayV3\n"
    "tensor lengths:TensorListConcat TensorListConcatV2\n"
    "output_handle tensor:TensorListPopBack\n"
    "values indices:TopK TopKV2\n"
    "row_splits char_values:UnicodeDecode\n"
    "row_splits char_values char_to_byte_starts:UnicodeDecodeWithOffsets\n"
    "y idx:Unique UniqueV2\n"
    "y idx count:UniqueWithCounts UniqueWithCountsV2\n"
    "output*num:Unpack\n"
    "output*num_outs:_SwitchN\n";

std::string_view takeUntil(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

struct LayoutIndex {
  LayoutIndex() {
    for (std::string_view lines = kLayouts; !lines.empty();) {
      std::string_view line = takeUntil(lines, '\n');
      layouts.push_back(takeUntil(line, ':'));
      while (!line.empty()) ops.insert(takeUntil(line, ' '), static_cast<std::uint32_t>(layouts.size() - 1));
    }
  }

  NameTable ops;
  std::vector<std::string_view> layouts;
};

std::optional<std::int64_t> listLength(const Node& node, std::string_view name) {
  const Attribute* attribute = findAttribute(node, name);
  if (attribute == nullptr) return std::nullopt;
  if (const auto* types = std::get_if<std::span<const DType>>(&attribute->value)) return types->size();
  const auto* count = std::get_if<std::span<const std::int64_t>>(&attribute->value);
  if (count == nullptr) return std::nullopt;
  if (count->empty()) return 0;
  if (count->front() < 0) failAt(node, ErrorCode::MalformedModel, text(Quoted{name}, " is ", count->front()));
  return count->front();
}

/// Counts the outputs before the one called `wanted`, or all of them if that is empty.
std::optional<std::int64_t> countBefore(std::string_view layout, const Node& node, std::string_view wanted) {
  std::int64_t count = 0;
  while (!layout.empty()) {
    std::string_view attribute = takeUntil(layout, ' ');
    if (takeUntil(attribute, '*') == wanted) return count;
    const auto length = attribute.empty() ? 1 : listLength(node, attribute);
    if (!length) return std::nullopt;
    if (*length > kMostOutputs) {
      failAt(node, ErrorCode::LimitExceeded, text("it has more than ", kMostOutputs, " outputs"));
    }
    count += *length;
  }
  return wanted.empty() ? std::optional(count) : std::nullopt;
}

}  // namespace

std::string_view outputLayout(std::string_view op) {
  static const LayoutIndex index;
  const auto line = index.ops.find(op);
  return line ? index.layouts[*line] : "output";
}

std::optional<std::int64_t> countOutputs(std::string_view layout, const Node& node) {
  return countBefore(layout, node, {});
}

std::optional<std::int64_t> findOutput(std::string_view layout, const Node& node, std::string_view name) {
  // The layout of an op with one output, or one list of them, does not give its real name.
  return layout.contains(' ') ? countBefore(layout, node, name) : 0;
}

}  // namespace shapewright::tensorflow
