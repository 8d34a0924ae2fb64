import { useQuery } from '@tanstack/react-query'
import { Semaphore } from 'async-mutex'
import { isImage } from '../../../electron/domain/attachments/file-types.ts'
import type { Attachment } from '../../../electron/domain/attachments/schemas.ts'
import { call } from '../call.ts'

const WIDTH = 280
/** A larger image is fetched only when someone asks to see it. */
const MAX_BYTES = 25 * 2 ** 20

/** A decoded photograph takes about 100 MB, so a page of them must not be decoded at once. */
const turns = new Semaphore(2)

async function drawThumbnail(uuid: string, signal: AbortSignal): Promise<string> {
  const content = new Blob([await call('attachmentFiles.image', { uuid }, { signal })])
  const bitmap = await createImageBitmap(content, { resizeWidth: WIDTH, resizeQuality: 'medium' })
  const canvas = Object.assign(document.createElement('canvas'), {
    width: bitmap.width,
    height: bitmap.height,
  })
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0)
  bitmap.close()
  return canvas.toDataURL('image/webp')
}

/** A `data:` address, kept in memory alone. Undefined for a file that is no readable image. */
export function useThumbnail({ uuid, name, size, available }: Attachment): string | undefined {
  return useQuery({
    queryKey: ['thumbnail', uuid],
    queryFn: ({ signal }) => turns.runExclusive(() => drawThumbnail(uuid, signal)),
    enabled: available && isImage(name) && size <= MAX_BYTES,
    staleTime: Infinity,
  }).data
}
