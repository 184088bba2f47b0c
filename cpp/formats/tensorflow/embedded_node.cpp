#include "formats/tensorflow/embedded_node.hpp"

#include "formats/tensorflow/attributes.hpp"
#include "formats/tensorflow/format.hpp"

namespace shapewright::tensorflow {

void readEmbeddedNode(Model& model, ByteRange nodeDef, Node& node) {
  const ProtobufReader message(*model.source, nodeDef);
  const std::string_view op = stringField(message, 2);
  const OpEntry* rule = opTable().find(op);
  if (rule == nullptr) return;

  AttributeReader reader(model, true);
  std::vector<Attribute> attributes;
  bool callsFunction = false;
  const auto findFunction = [&](std::string_view) -> std::optional<SubgraphId> {
    callsFunction = true;
    return std::nullopt;
  };
  for (ProtobufReader fields = message; fields.next();) {
    const auto value = fields.field() == 5 ? findField(fields.message(), 2) : std::nullopt;
    if (value) attributes.push_back(reader.read(stringField(fields.message(), 1), value->message(), findFunction));
  }
  // The function library is not embedded with it.
  if (callsFunction) return;
  node.op = op;
  node.table = &opTable();
  node.rule = rule;
  node.attributes = model.arena().copy(attributes);
}

}  // namespace shapewright::tensorflow
