#include "load/not_a_model.hpp"

#include <catch2/catch_test_macros.hpp>

#include "base/error.hpp"

using namespace shapewright;
using namespace std::string_literals;

namespace {

std::string refusalOf(std::string bytes) {
  MemorySource file(std::move(bytes));
  try {
    refuseIfNotAModel(file);
  } catch (const Error& error) {
    return error.message;
  }
  return "";
}

}  // namespace

TEST_CASE("a file that is not a model is named for what it is") {
  const std::string zipHeader = "PK\3\4"s + std::string(26, '\0');
  const std::pair<std::string, const char*> cases[] = {
      {"", "empty"},
      {"\xef\xbb\xbf \r\n", "empty"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n", "git lfs pull"},
      {"\xef\xbb\xbf\r\n<!DOCTYPE HTML>\r\n<title>Sign in</title>", "HTML page"},
      {"<?xml version=\"1.0\"?><Error><Code>AccessDenied</Code></Error>", "download probably failed"},
      {"Entry not found\n", "short text, not a model: \"Entry not found\"."},
      {zipHeader + "archive/data.pkl", "PyTorch checkpoint"},
      {zipHeader + "model.onnx", "zip archive"},
      {"\0\0"s + zipHeader + "face_detector.tflite", "MediaPipe"},
      {"\x1f\x8b\x08", "gzip"},
      {"model.onnx" + std::string(247, '\0') + "ustar", "tar archive"},
      {"\x40\0\0\0\0\0\0\0{\"__metadata__\":{}}"s, "safetensors"},
      {"GGUF\3", "GGUF"},
      {"\x89HDF\r\n\x1a\n", "HDF5"},
      {"\x14\0\0\0ORTM"s, "ORT format"},
  };
  for (const auto& [bytes, kind] : cases) {
    CAPTURE(kind);
    CHECK(refusalOf(bytes).contains(kind));
  }
}

TEST_CASE("the start of a real model is not mistaken for something else") {
  for (const std::string& start : {"\x08\x07\x12\x07pytorch"s, "\x1c\0\0\0TFL3"s, "node { name: \"<html>\" }"s}) {
    CHECK(refusalOf(start).empty());
  }
}
