// Converts between the date in a game record and a time in milliseconds. The stores use it to date and sort games.

export const formatRecordDate = (time: number): string => new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');

/** A date without a time becomes local noon. JavaScript would use midnight UTC, which is the day before in America. */
export const parseRecordDate = (date: string): number => Date.parse(date.includes('T') ? date : `${date}T12:00`);
