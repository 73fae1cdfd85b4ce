// The date of a record, to and from a time in milliseconds.

export const recordDate = (time: number): string => new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');

/** JavaScript takes a date without a time to be in UTC, which would be the day before in America. */
export const timeOf = (date: string): number => Date.parse(date.includes('T') ? date : `${date}T12:00`);
