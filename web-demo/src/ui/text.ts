export const formatCount = (count: number): string => count.toLocaleString("en");

export const formatList = (items: readonly (number | string)[]): string => `[${items.join(", ")}]`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
