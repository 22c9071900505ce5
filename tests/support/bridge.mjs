// Starts the native program's servers for a test, and stops them afterwards.
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const PROGRAM = process.env.SKEP ?? fileURLToPath(new URL('../../target/debug/skep', import.meta.url));
