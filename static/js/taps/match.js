// A match's own page has no buttons to tap, but it sends what waits, and shows what came too late.
import "./tray.js";
