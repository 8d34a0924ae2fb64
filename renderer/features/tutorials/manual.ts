import { readManual } from '../../../electron/domain/tutorials/guides.ts'

export const MANUAL = readManual(
  import.meta.glob<string>('../../../docs/manual/[0-9]*.md', {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
  import.meta.glob<string>('../../../docs/manual/images/*.png', {
    eager: true,
    query: '?url',
    import: 'default',
  }),
)
