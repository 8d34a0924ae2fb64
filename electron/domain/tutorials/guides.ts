import { type Block, parseMarkdown } from '../content/markdown.ts'

const WORDS_A_MINUTE = 150

export interface Guide {
  /** Its file's name, without the number and the extension. */
  slug: string
  title: string
  summary: string
  /** What follows the summary. */
  blocks: Block[]
  minutes: number
}

export interface Manual {
  guides: Guide[]
  /** Each image's address, by the path that the guides give it. */
  images: Record<string, string>
}

function readGuide(path: string, markdown: string): Guide {
  const [title, summary, ...blocks] = parseMarkdown(markdown)
  if (title?.type !== 'heading' || summary?.type !== 'paragraph')
    throw new Error(`${path} must begin with a heading and a paragraph`)
  return {
    slug: path.replace(/^.*\/\d+-|\.md$/g, ''),
    title: title.text,
    summary: summary.text,
    blocks,
    minutes: Math.ceil(markdown.split(/\s+/).length / WORDS_A_MINUTE),
  }
}

/** Takes the files of `docs/manual` by path: each guide's text, and each image's address. */
export function readManual(texts: Record<string, string>, images: Record<string, string>): Manual {
  return {
    guides: Object.entries(texts)
      .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
      .map(([path, markdown]) => readGuide(path, markdown)),
    images: Object.fromEntries(
      Object.entries(images).map(([path, address]) => [path.replace(/^.*\/manual\//, ''), address]),
    ),
  }
}
