import { Command } from "commander";
import { runProgram } from "./command.ts";
import { defineProgram } from "./program.ts";

await runProgram(new Command(), defineProgram);
