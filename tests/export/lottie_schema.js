// Checks a file against the schema of the Lottie specification.
import specs from "@lottie-animation-community/lottie-specs/src/validator-node.js";
import Ajv from "ajv/dist/2020.js";
import { readJson } from "./pictures.js";

const validator = new specs.LottieValidator(Ajv.Ajv2020, readJson(specs.get_schema_path()));

export const lottieErrors = (lottie) =>
  validator.validate(lottie).filter(({ type }) => type === "error");
