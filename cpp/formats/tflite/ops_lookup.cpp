#include "formats/tflite/ops.hpp"
#include "rules/gather.hpp"
#include "rules/generate.hpp"
#include "rules/scatter.hpp"
#include "rules/segments.hpp"

namespace shapewright::tflite {
namespace {

Tensor gatherAlongAxis(OpContext& op) {
  return gather(op.input(0), op.input(1), op.integer("axis", 0), op.integer("batch_dims", 0), op.constraints);
}

/// With one coordinate it is a plain gather, which carries values. Converters from PyTorch index sizes so.
Tensor gatherAtCoordinates(OpContext& op) {
  const Shape indices = op.shape(1).withRankAtLeast(1);
  if (indices[-1] != 1) return {op.input(0).dtype, gatherNd(op.shape(0), op.input(1), 0, op.constraints)};
  return gather(op.input(0), op.input(1).reshaped(indices.withoutAxis(-1)), 0, 0, op.constraints);
}

Shape scatterIntoZeros(OpContext& op) {
  const Tensor target(op.input(1).dtype, shapeFromSizes(op.values(2), op.constraints));
  return scatterNd(target, op.input(0), op.input(1), op.constraints).shape;
}

/// One row of input `table` for each id in input 0.
Shape rowsOf(const OpContext& op, std::size_t table) { return op.shape(table).withDim(0, op.shape(0).withRank(1)[0]); }

/// Input 2 is the shape of a sparse tensor of ids. Its last axis is reduced to one row of the table.
Shape sparseEmbeddings(OpContext& op) {
  return shapeFromSizes(op.values(2), op.constraints).slice(0, -1).followedBy(op.shape(4).slice(1));
}

/// The seeds are [hashes, bits]. A sparse projection packs each hash's bits into one number.
Shape lshProjection(OpContext& op) {
  const Shape seeds = op.shape(0).withRank(2);
  const std::size_t type = enumValue(op, "type", {"UNKNOWN", "SPARSE", "DENSE"});
  if (type == 0) failMalformed("the projection must be SPARSE or DENSE");
  return {type == 1 ? seeds[0] : seeds.size()};
}

Tensor segmentsOf(OpContext& op, Binary operation) {
  return unsortedSegments(operation, op.input(0), op.input(1), op.scalar(2), op.constraints);
}
template <Binary Operation>
Tensor segments(OpContext& op) {
  return segmentsOf(op, Operation);
}

constexpr OpEntry kOps[] = {
    {"GATHER", gatherAlongAxis},
    {"GATHER_ND", gatherAtCoordinates},
    {"SCATTER_ND", Types{Like{1}}, scatterIntoZeros},
    {"SPARSE_TO_DENSE", Types{Like{2}},
     [](OpContext& op) { return sparseToDense(op.shape(0), op.values(1), op.shape(2), op.constraints); }},

    {"EMBEDDING_LOOKUP", Types{Like{1}}, [](OpContext& op) { return rowsOf(op, 1); }},
    {"EMBEDDING_LOOKUP_SPARSE", Types{DType::Float32}, sparseEmbeddings},
    {"HASHTABLE_LOOKUP", Types{Like{2}, DType::UInt8},
     [](OpContext& op) {
       op.setOutput(0, rowsOf(op, 2));
       op.setOutput(1, op.shape(0).withRank(1));
     }},
    {"LSH_PROJECTION", Types{DType::Int32}, lshProjection},
    {"SKIP_GRAM", [](OpContext& op) { return Shape{op.constraints.dataDependent("grams")}; }},

    {"HASHTABLE", Types{DType::Resource}, [](OpContext&) { return Shape{1}; }},
    {"HASHTABLE_FIND", Types{Like{2}}, [](OpContext& op) { return op.shape(1); }},
    {"HASHTABLE_SIZE", Types{DType::Int64}, [](OpContext&) { return Shape{1}; }},

    {"SEGMENT_SUM", [](OpContext& op) { return sortedSegments(op.shape(0), op.input(1), op.constraints); }},
    {"UNSORTED_SEGMENT_SUM", segments<Binary::Add>},
    {"UNSORTED_SEGMENT_PROD", segments<Binary::Multiply>},
    {"UNSORTED_SEGMENT_MIN", segments<Binary::Min>},
    {"UNSORTED_SEGMENT_MAX", segments<Binary::Max>},
    {"WHERE", Types{DType::Int64}, [](OpContext& op) { return nonZeroCoordinates(op.input(0), op.constraints); }},
    {"UNIQUE", Types{Like{0}, Named{"idx_out_type", DType::Int32}},
     [](OpContext& op) {
       const Shape input = op.shape(0).withRank(1);
       op.setOutput(0, Shape{uniqueCount(input[0], op.constraints)});
       op.setOutput(1, input);
     }},
};

}  // namespace

std::span<const OpEntry> lookupOps() { return kOps; }

}  // namespace shapewright::tflite
