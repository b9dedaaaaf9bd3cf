import type { ImageOverrider } from '../model.ts'
import { OverrideFailure } from './json-patch.ts'

const MAX_REPOSITORY_LENGTH = 255
const TAG = /^\w[\w.-]{0,127}$/
const DIGEST = /^[A-Za-z][A-Za-z0-9]*(?:[-_+.][A-Za-z][A-Za-z0-9]*)*:[0-9a-fA-F]{32,}$/
/** The digests that an image which is already there may have. */
const KNOWN_DIGEST = /^(?:sha256:[0-9a-f]{64}|sha384:[0-9a-f]{96}|sha512:[0-9a-f]{128})$/
const HOST =
  /^(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*|\[[a-f0-9:]+\])(?::\d+)?$/i
const PATH_PART = /^[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*$/

/** `Tag` holds the tag, or else the digest. */
type Parts = Record<ImageOverrider['component'], string>

function parse(image: string): Parts & { lostDigest: boolean } {
  const [, name = '', tag, digest] = /^([^@]*?)(?::([^/:@]*))?(?:@(.*))?$/s.exec(image) ?? []
  const [first = '', ...rest] = name.split('/')
  const path = rest.length > 0 && HOST.test(first) ? rest : [first, ...rest]
  const isValid =
    path.every((part) => PATH_PART.test(part)) &&
    path.join('/').length <= MAX_REPOSITORY_LENGTH &&
    (tag === undefined || TAG.test(tag)) &&
    (digest === undefined || KNOWN_DIGEST.test(digest))
  if (!isValid) throw new OverrideFailure('failed to parse image value, error: invalid reference format')
  const hasRegistry = rest.length > 0 && /[.:]|^localhost$/.test(first)
  return {
    Registry: hasRegistry ? first : '',
    Repository: hasRegistry ? rest.join('/') : name,
    Tag: tag ?? digest ?? '',
    lostDigest: tag !== undefined && digest !== undefined,
  }
}

/** `add` appends to the component. */
export function overrideImage(
  image: string,
  overrider: ImageOverrider,
  warn: (loss: string) => void,
): string {
  const { component, operator, value = '' } = overrider
  const parts = parse(image)
  if (parts.lostDigest && !(component === 'Tag' && operator !== 'add'))
    warn('The image has a tag and a digest. Karmada drops the digest, so the image is no longer pinned.')
  const wanted = { add: parts[component] + value, replace: value, remove: '' }[operator]
  if (component !== 'Tag' || operator === 'remove' || TAG.test(wanted) || DIGEST.test(wanted))
    parts[component] = wanted
  else warn('The new tag is neither a valid tag nor a digest, so Karmada ignores it.')
  const { Registry, Repository, Tag } = parts
  return `${Registry && `${Registry}/`}${Repository}${Tag && `${TAG.test(Tag) ? ':' : '@'}${Tag}`}`
}
