export const upTo = (count: number): number[] => Array.from({ length: Math.max(0, count) }, (_, index) => index);

export const inParts = <T>(items: T[], size: number): T[][] =>
  upTo(Math.ceil(items.length / size)).map((part) => items.slice(part * size, (part + 1) * size));
