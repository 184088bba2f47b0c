export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const product = (sizes: readonly number[]): number => sizes.reduce((total, size) => total * size, 1);

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** How far apart in memory two neighbours along each axis are. */
export const stridesOf = (shape: readonly number[]): number[] => shape.map((_, axis) => product(shape.slice(axis + 1)));

/** The item at an index that is known to be in range. */
export const at = <Item>(items: ArrayLike<Item>, index: number): Item => items[index] as Item;
