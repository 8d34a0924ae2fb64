import { type Content, type Item, NO_CONTENT } from '../../../electron/domain/content/schemas.ts'
import { useCall } from '../../ui/use-call.ts'

/** Until the server's content arrives, and if it fails, a page shows its built-in parts. */
export function useContent(): Content {
  return useCall('content.get', undefined).data ?? NO_CONTENT
}

/** The address of an item's image, once there is one. */
export function useItemImage(item?: Item): string | undefined {
  const { id = 0, kind = 'logo', version = 0, file } = item ?? {}
  return useCall('contentFiles.image', { id, kind, version }, { enabled: !!file, staleTime: 60_000 }).data
}
