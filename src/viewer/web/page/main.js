import "./chart.js";
import "./files.js";
import "./inspector.js";
import "./notices.js";
import "./options.js";
import "./outline.js";
import "./picture.js";
import "./steering.js";
import "./timeline.js";
import "./toolbar.js";
import { followNews } from "./link.js";

followNews();
