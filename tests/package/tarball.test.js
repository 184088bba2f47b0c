// One process runs all of these, so that the package is packed and installed once.
import "./tarball/contents.js";
import "./tarball/node.js";
import "./tarball/types.js";
import "./tarball/browsers.js";
