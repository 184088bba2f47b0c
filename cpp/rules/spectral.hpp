#pragma once

#include "dim/dim.hpp"

namespace shapewright {

/// The bins in the Fourier transform of a real signal, without those that mirror others.
inline Dim realSpectrumLength(Dim samples) { return floorDiv(samples, 2) + 1; }

/// The even length of the real signal that has this many bins.
inline Dim realSignalLength(Dim bins) { return (bins - 1) * 2; }

}  // namespace shapewright
