/** After this long a member of staff signs in again, so that leaving the company's directory takes effect. */
export const CONNECTION_DAYS = 90;

/** Each connection has a rate limit of its own, so a person's are bounded. One more ends the oldest. */
export const MAX_CONNECTIONS = { staff: 20, guest: 5 } as const;
