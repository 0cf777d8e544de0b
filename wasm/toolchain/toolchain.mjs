// Installs the pinned environments into the user's cache folder, where every clone shares them.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { root, run, step, stop, which } from "../../scripts/shell.mjs";

const INSTALLERS = ["micromamba", "mamba", "conda"];
const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache");

/**
 * @param {string} name
 * @param {string} file of pins, in this folder
 * @param {string} size
 */
function environment(name, file, size) {
  const pins = fileURLToPath(new URL(file, import.meta.url));
  const digest = createHash("sha256").update(readFileSync(pins)).digest("hex").slice(0, 12);
  const prefix = join(cache, "noisefloor", `${name}-${digest}`);

  function install() {
    const finished = join(prefix, ".installed");
    if (existsSync(finished)) return;
    const installer = INSTALLERS.find(which);
    if (!installer) {
      stop(
        "Noisefloor installs its C++ compilers with micromamba, mamba or conda, and none is on your PATH.\n" +
          "Install one (https://mamba.readthedocs.io, or `brew install micromamba`) and run this again.",
      );
    }
    step(`Installing the pinned ${name} into ${prefix} (${size}, once)`);
    rmSync(prefix, { recursive: true, force: true });
    // The pins are given as arguments, since conda takes the file's "nodefaults" for a channel.
    const packages = readFileSync(pins, "utf8").match(/(?<=^ {2}- )\S+=\S+/gm) ?? [];
    const source = ["--override-channels", "--channel", "conda-forge"];
    run(installer, ["create", "--yes", "--prefix", prefix, ...source, ...packages]);
    writeFileSync(finished, "");
  }

  /**
   * Runs one of its programs, or one at a full path, installing it first if need be.
   * @param {string} program
   * @param {string[]} args
   */
  function runTool(program, args) {
    install();
    const bin = join(prefix, "bin");
    run(resolve(bin, program), args, {
      CCACHE_DIR: join(cache, "noisefloor", "ccache"),
      CCACHE_MAXSIZE: "2G",
      // CCACHE_BASEDIR and CCACHE_NOHASHDIR let clones in different folders share what they
      // compile.
      CCACHE_BASEDIR: root,
      CCACHE_NOHASHDIR: "true",
      ...process.env,
      CONDA_PREFIX: prefix,
      PATH: `${bin}${delimiter}${process.env.PATH}`,
    });
  }
  return { prefix, runTool };
}

export const { prefix, runTool } = environment("toolchain", "environment.yml", "3 GB");
export const { runTool: runLinter } = environment("linter", "linter.yml", "1.5 GB");
export const { runTool: runPacker } = environment("packer", "packer.yml", "5 MB");
export const { prefix: pythonPrefix, runTool: runPython } = environment(
  "python",
  "python.yml",
  "1 GB",
);
