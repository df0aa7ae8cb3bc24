import { get } from "../dom.js";

get("#print").addEventListener("click", () => print());
