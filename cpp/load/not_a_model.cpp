#include "load/not_a_model.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace shapewright {
namespace {

using namespace std::string_view_literals;

constexpr std::uint64_t kHeadBytes = 1024;

/// A file is of this kind if it has `magic` at `offset` and, where there is one, `hint` near its start.
struct Signature {
  std::size_t offset;
  std::string_view magic;
  std::string_view hint;
  const char* kind;
  const char* advice;
  ErrorCode code = ErrorCode::Unsupported;
};

constexpr std::string_view kZip = "PK\3\4";
constexpr const char* kUnpack = "Unpack it and give the model inside.";
constexpr const char* kExportFromTorch = "Export the model with torch.onnx.export.";
constexpr const char* kExportFromKeras = "Load it in Keras and export it as a SavedModel, as TFLite or as ONNX.";
constexpr const char* kWeightsOnly = "It holds weights but no graph. Export the model as ONNX.";
constexpr const char* kDownloadAgain = "The download probably failed, or the link is to a page about the model.";
constexpr const char* kGiveTheModel = "Give the model file.";

constexpr Signature kBinarySignatures[] = {
    {0, kZip, "/data.pkl", "a PyTorch checkpoint", kExportFromTorch},
    {0, "\x80\2\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19", "", "a PyTorch checkpoint", kExportFromTorch},
    {0, kZip, "keras_version", "a Keras model", kExportFromKeras},
    {0, kZip, ".tflite", "a zip archive of TFLite models, such as a MediaPipe task", kUnpack},
    {2, kZip, ".tflite", "a zip archive of TFLite models, such as a MediaPipe task", kUnpack},
    {0, kZip, "", "a zip archive", kUnpack},
    {0, "\x1f\x8b", "", "a gzip archive", kUnpack},
    {0, "BZh", "1AY&SY", "a bzip2 archive", kUnpack},
    {0, "\xfd\x37zXZ", "", "an xz archive", kUnpack},
    {0, "\x28\xb5\x2f\xfd", "", "a Zstandard archive", kUnpack},
    {0, "7z\xbc\xaf", "", "a 7z archive", kUnpack},
    {0, "Rar!", "", "a RAR archive", kUnpack},
    {257, "ustar", "", "a tar archive", kUnpack},
    {0, "\x89HDF", "", "an HDF5 file, such as a Keras .h5 model", kExportFromKeras},
    {0, "GGUF", "", "a GGUF file", kWeightsOnly},
    {4, "\0\0\0\0{"sv, "\"", "a safetensors file", kWeightsOnly},
    {4, "ORTM", "", "a model in ORT format", "Give the ONNX file that it was converted from."},
    {4, "ET12", "", "an ExecuTorch program", kExportFromTorch},
    {0, "\x80\2", "", "a Python pickle", "Export the model as ONNX."},
    {0, "\x80\3", "", "a Python pickle", "Export the model as ONNX."},
    {0, "\x80\4\x95", "", "a Python pickle", "Export the model as ONNX."},
    {0, "\x80\5\x95", "", "a Python pickle", "Export the model as ONNX."},
    {0, "\x93NUMPY", "", "a NumPy array", kGiveTheModel},
    {0, "\x89PNG", "", "a PNG image", kGiveTheModel},
    {0, "\xff\xd8\xff", "", "a JPEG image", kGiveTheModel},
    {0, "%PDF", "", "a PDF document", kGiveTheModel},
};

/// Matched in lower case, after any byte order mark and white space.
constexpr Signature kTextSignatures[] = {
    {0, "version https://git-lfs", "", "a Git LFS pointer",
     "Run \"git lfs pull\" to fetch the file that it stands for.", ErrorCode::MalformedModel},
    {0, "<", "html", "an HTML page", kDownloadAgain, ErrorCode::MalformedModel},
    {0, "<", "<net ", "an OpenVINO model", "Give the file that it was converted from."},
    {0, "<", "</", "an XML or HTML page", kDownloadAgain, ErrorCode::MalformedModel},
    {0, "model_checkpoint_path", "", "a TensorFlow checkpoint list", "Give the .meta file or a SavedModel."},
};

void refuseIfSigned(std::string_view head, std::span<const Signature> signatures) {
  for (const Signature& signature : signatures) {
    if (head.size() < signature.offset || !head.substr(signature.offset).starts_with(signature.magic)) continue;
    if (!head.contains(signature.hint)) continue;
    fail(signature.code, "This is ", signature.kind, ", not an ONNX, TensorFlow or TFLite model. ", signature.advice);
  }
}

}  // namespace

void refuseIfNotAModel(ByteSource& file) {
  const std::string_view head = file.view({0, std::min(file.size(), kHeadBytes)});
  refuseIfSigned(head, kBinarySignatures);

  std::string lowered;
  for (const char c : head.substr(head.starts_with("\xef\xbb\xbf") ? 3 : 0)) {
    if (lowered.empty() && " \t\r\n"sv.contains(c)) continue;
    lowered += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  if (lowered.empty() && head.size() == file.size()) failMalformed("The file is empty.");
  refuseIfSigned(lowered, kTextSignatures);
  // Such as a server's "Entry not found", or a path that was passed in place of the file's content.
  if (isText(head) && head.size() == file.size() && !head.contains('{') && !head.contains('<')) {
    failMalformed("This is a short text, not a model: ",
                  Quoted{head.substr(0, std::min(head.find_first_of("\r\n"), std::size_t{60}))}, '.');
  }
}

}  // namespace shapewright
