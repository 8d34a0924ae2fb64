export const EVERYONE = ['visitor', 'flagged', 'other', 'mate', 'owner', 'researcher', 'admin']
export const SIGNED_IN = EVERYONE.slice(1)
export const MEMBERS = EVERYONE.slice(2)
export const OWNERS = ['mate', 'owner']
export const ADMINS = ['admin']
