/** A run of text, in bold or not. */
export interface Span {
  text: string
  bold: boolean
}

export type Block =
  | { type: 'heading'; level: number; text: string }
  | { type: 'paragraph'; text: string }
  | { type: 'list'; start: number | null; items: string[] }
  | { type: 'image'; caption: string; source: string }

export function spansOf(text: string): Span[] {
  return text
    .split(/\*\*(.+?)\*\*/)
    .map((part, index) => ({ text: part, bold: index % 2 === 1 }))
    .filter((span) => span.text)
}

/**
 * The little Markdown of the guides and of administrators' texts: headings, paragraphs, flat lists, images and bold.
 * All else, HTML included, stays plain text.
 */
export function parseMarkdown(markdown: string): Block[] {
  const blocks: Block[] = []
  let open: Block | undefined
  for (const line of markdown.split('\n').map((raw) => raw.trim())) {
    const [, marks, heading = ''] = /^(#{1,6})\s+(.+)/.exec(line) ?? []
    const [, caption = '', source] = /^!\[(.*)\]\((\S+)\)$/.exec(line) ?? []
    const [, digits, item] = /^(?:-|(\d{1,4})\.)\s+(.+)/.exec(line) ?? []
    if (!line || marks || source) open = undefined

    if (marks) blocks.push({ type: 'heading', level: marks.length, text: heading })
    else if (source) blocks.push({ type: 'image', caption, source })
    else if (item) {
      const start = digits ? Number(digits) : null
      // A numbered text keeps its own numbers, so a jump in them begins another list.
      if (open?.type === 'list' && start === (open.start === null ? null : open.start + open.items.length))
        open.items.push(item)
      else blocks.push((open = { type: 'list', start, items: [item] }))
    } else if (open?.type === 'list') open.items.push(`${open.items.pop()} ${line}`)
    else if (open?.type === 'paragraph') open.text += ` ${line}`
    else if (line) blocks.push((open = { type: 'paragraph', text: line }))
  }
  return blocks
}
