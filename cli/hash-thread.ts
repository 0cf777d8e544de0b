// The script of the thread that hashes large files while the core reads them.
import { parentPort, workerData } from "node:worker_threads";
import { hashFile, type StoredFile } from "./hash-file.ts";

parentPort?.postMessage((workerData as StoredFile[]).map(hashFile));
