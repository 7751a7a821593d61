import typescript from "typescript-eslint";

export default typescript.config({ ignores: ["dist", "build"] }, typescript.configs.strict);
