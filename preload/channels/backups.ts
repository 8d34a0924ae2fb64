export const backupsChannels = {}
