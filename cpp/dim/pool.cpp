#include "dim/pool.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace shapewright {
namespace {

std::uint64_t hashOf(Expr::Kind kind, std::span<const Dim> operands) {
  auto hash = static_cast<std::uint64_t>(kind);
  for (const Dim operand : operands) hash = mixHash(hash, operand.hash());
  return hash;
}

}  // namespace

Expr& DimPool::add(Expr::Kind kind) {
  Expr& expr = *arena_.make<Expr>(Expr{.kind = kind, .id = size(), .pool = this});
  exprs_.push_back(&expr);
  return expr;
}

Dim DimPool::addSymbol(SymbolKind kind, Bounds bounds, std::string_view name) {
  Expr& expr = add(Expr::Kind::Symbol);
  expr.symbolKinds = static_cast<std::uint8_t>(kind);
  expr.newestSymbolId = expr.id;
  expr.assumed = bounds;
  if (kind == SymbolKind::Input || kind == SymbolKind::DataDependent) {
    expr.name = arena_.copyText(name);
    symbols_.insert(expr.name, expr.id);
  }
  return Dim(&expr);
}

Dim DimPool::findSymbol(std::string_view name) const {
  const auto id = symbols_.find(name);
  return id ? Dim(exprs_[*id]) : Dim::unknown();
}

Dim DimPool::symbol(std::string_view name) {
  const Dim existing = findSymbol(name);
  return existing.isUnknown() ? addSymbol(SymbolKind::Input, Bounds::size(), name) : existing;
}

std::vector<std::string_view> DimPool::inputSymbolNames() const {
  std::vector<std::string_view> names;
  for (const Expr* expr : exprs_) {
    if (expr->kind == Expr::Kind::Symbol && expr->mentions(SymbolKind::Input)) names.push_back(expr->name);
  }
  return names;
}

Dim DimPool::freshSymbol(SymbolKind kind, Bounds bounds, std::string_view stem) {
  std::string name(stem);
  while (!stem.empty() && (symbols_.find(name) || (kind == SymbolKind::DataDependent && name == stem))) {
    name = text(stem, '_', ++freshNames_);
  }
  return addSymbol(kind, bounds, name);
}

Dim DimPool::intern(Expr::Kind kind, std::span<const Dim> operands) {
  const std::uint64_t hash = hashOf(kind, operands);
  const auto existing = index_.find(hash, [&](std::uint32_t id) {
    return exprs_[id]->kind == kind && std::ranges::equal(exprs_[id]->operands, operands);
  });
  if (existing) return Dim(exprs_[*existing]);

  std::uint32_t printedSize = 1;
  for (const Dim operand : operands) {
    if (operand.isUnknown()) return Dim::unknown();
    if (const Expr* part = operand.expr()) printedSize += part->size;
    if (printedSize > limits::kFormulaSize) return Dim::unknown();
  }

  Expr& expr = add(kind);
  expr.size = printedSize;
  expr.operands = arena_.copy(operands);
  for (const Dim operand : operands) {
    if (const Expr* part = operand.expr()) {
      expr.symbolKinds |= part->symbolKinds;
      expr.newestSymbolId = std::max(expr.newestSymbolId, part->newestSymbolId);
    }
  }
  index_.add(hash, expr.id);
  return Dim(&expr);
}

void DimPool::rewind(const Mark& mark) {
  for (; size() > mark.exprs; exprs_.pop_back()) {
    const Expr& expr = *exprs_.back();
    index_.remove(hashOf(expr.kind, expr.operands), expr.id);
  }
  symbols_.truncate(mark.symbols);
  freshNames_ = mark.freshNames;
  arena_.rewind(mark.memory);
}

void DimPool::assume(const Expr& expr, Bounds bounds) {
  trail_.push_back({&expr, expr.assumed});
  expr.assumed = bounds;
  ++epoch_;
}

void DimPool::retract(std::size_t count) {
  for (; trail_.size() > count; trail_.pop_back()) {
    trail_.back().expr->assumed = trail_.back().before;
    ++epoch_;
  }
}

}  // namespace shapewright
