export const importsChannels = {}
