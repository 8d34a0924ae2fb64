import { Text } from '@mantine/core'
import { confirm } from '../../ui/confirm.tsx'

const SHOWN = 8

/** Asks before results are saved that their Ct contradicts. Enter goes back to the form. */
export function confirmDespiteCt(doubts: readonly string[]): Promise<boolean> {
  const rest = doubts.length > SHOWN ? [`E mais ${doubts.length - SHOWN}.`] : []
  return confirm({
    title: 'O Ct não combina com o resultado',
    message: [...doubts.slice(0, SHOWN), ...rest].map((doubt) => (
      <Text key={doubt} size="sm" mb={4}>
        {doubt}
      </Text>
    )),
    confirmLabel: 'Manter assim',
    cancelLabel: 'Voltar e conferir',
    danger: true,
  })
}
