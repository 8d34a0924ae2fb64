import { OUTDATED } from '../form/use-extras.ts'

/** The cached reads that any correction or undo may outdate. */
export const CORRECTED = [...OUTDATED, 'changes.', 'tubes.', 'imports.', 'attachments.']
