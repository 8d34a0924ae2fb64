import { LabelDialog } from '../labels/labels-button.tsx'

/** The labels of exactly these tubes. */
export function TubeLabels({ tubes, onClose }: { tubes: readonly { id: number | null }[]; onClose(): void }) {
  return (
    <LabelDialog
      source={{ chosen: { tubes: tubes.flatMap(({ id }) => id ?? []).join(',') } }}
      onClose={onClose}
    />
  )
}
