import type { Model } from "./score.ts";
export const MODEL: Model = {weights:"",step:0,bias:0,honestBelow:0,suspectAbove:0,sureAbove:0};
