// The build writes parts.js: the engine's large files, by name.

export interface Part {
  path: string;
  bytes: number;
  sha256: string;
}

export const PARTS: Record<string, Part>;
