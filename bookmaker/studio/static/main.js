import { start } from "./screens.js";

start();
