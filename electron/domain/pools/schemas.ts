/** What a pool's result for one pathogen comes to. Only a positive one is resolved or unresolved. */
export const POOL_STATES = ['negative', 'inconclusive', 'unresolved', 'resolved'] as const

export type PoolState = (typeof POOL_STATES)[number]
