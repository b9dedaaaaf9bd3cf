import { faultStems } from '../../resource/vocabulary.ts'

const extreme = (name: string, operator: string): string => `local function ${name}(members, key)
  local found
  for _, member in ipairs(members) do
    if member[key] ~= nil and (found == nil or member[key] ${operator} found) then
      found = member[key]
    end
  end
  return found
end`

/** A script gets those that it calls. Each calls only earlier ones. */
export const helpers: string[] = [
  'local kube = require("kube")',

  `local function get(value, ...)
  for _, key in ipairs({ ... }) do
    value = value and value[key]
  end
  return value
end`,

  `local function oneOf(value, list)
  for _, each in ipairs(list) do
    if value == each then
      return true
    end
  end
  return false
end`,

  `local function condition(conditions, name)
  for _, each in ipairs(conditions or {}) do
    if each.type == name then
      return each
    end
  end
  return {}
end`,

  `-- Guess: these words mean trouble.
local function isFault(text)
  local words = { ${faultStems.map((stem) => `"${stem}"`).join(', ')} }
  for _, word in ipairs(words) do
    if string.find(string.lower(text or ""), word) then
      return true
    end
  end
  return false
end`,

  `local function hasFault(conditions)
  for _, each in ipairs(conditions or {}) do
    if isFault(each.type) and each.status == "True" then
      return true
    elseif isFault(each.reason) and not isFault(each.type) then
      return true
    end
  end
  return false
end`,

  `local function sum(members, key)
  local total
  for _, member in ipairs(members) do
    if member[key] ~= nil then
      total = (total or 0) + member[key]
    end
  end
  return total
end`,

  `local function sumAmounts(members, key)
  local total
  for _, member in ipairs(members) do
    if member[key] ~= nil then
      total = kube.resourceAdd(total or "0", tostring(member[key]))
    end
  end
  return total
end`,

  extreme('least', '<'),
  extreme('greatest', '>'),

  `local function final(members, key)
  for _, member in ipairs(members) do
    if member[key] == nil then
      return nil
    end
  end
  return greatest(members, key)
end`,

  `local function all(members, key)
  for _, member in ipairs(members) do
    if not member[key] then
      return false
    end
  end
  return #members > 0
end`,

  `local function any(members, key)
  for _, member in ipairs(members) do
    if member[key] then
      return true
    end
  end
  return false
end`,

  `local function same(members, key)
  local found
  for _, member in ipairs(members) do
    if found == nil then
      found = member[key]
    elseif member[key] ~= nil and member[key] ~= found then
      return nil
    end
  end
  return found
end`,

  `local function first(members, key)
  for _, member in ipairs(members) do
    if member[key] ~= nil then
      return member[key]
    end
  end
  return nil
end`,

  `local function joined(members, key)
  local list = {}
  for _, member in ipairs(members) do
    for _, entry in ipairs(member[key] or {}) do
      table.insert(list, entry)
    end
  end
  return list
end`,

  `-- Guess: worse than the ranked values are none at all, then any other, then a fault.
local function worst(members, key, ranks)
  local found, foundRank = nil, 0
  for _, member in ipairs(members) do
    local value = member[key]
    local rank = value == nil and 100 or ranks[value] or (isFault(value) and 300 or 200)
    if rank > foundRank or (rank == foundRank and value and found and value < found) then
      found, foundRank = value, rank
    end
  end
  return found
end`,

  `-- Guess: a fault, or a type in \`anywhere\`, is True if one cluster says so. The rest need all.
local function byType(members, key, anywhere)
  local merged, places, weights, holders = {}, {}, {}, {}
  for _, member in ipairs(members) do
    for _, each in ipairs(member[key] or {}) do
      local name = each.type or ""
      local needsAll = not (isFault(name) or anywhere[name])
      local order = needsAll and { True = 1, False = 3 } or { False = 1, True = 3 }
      local weight = order[each.status or ""] or 2
      places[name] = places[name] or #merged + 1
      if weight > (weights[name] or 0) then
        merged[places[name]], weights[name] = each, weight
      end
      holders[name] = needsAll and (holders[name] or 0) + 1 or #members
    end
  end
  for _, each in ipairs(merged) do
    each.observedGeneration = nil -- Each cluster counts generations for itself.
    if each.status == "True" and holders[each.type or ""] < #members then
      each.status = "Unknown"
    end
  end
  return merged
end`,

  `local function within(members, key, combine)
  local parts, found = {}, false
  for i, member in ipairs(members) do
    parts[i] = member[key] or {}
    found = found or member[key] ~= nil
  end
  return found and combine(parts) or nil
end`,

  `local function perKey(members, key, combine)
  return within(members, key, function(maps)
    local combined = {}
    for _, map in ipairs(maps) do
      for name in pairs(map) do
        combined[name] = combined[name] or within(maps, name, combine)
      end
    end
    return combined
  end)
end`,

  `local function ifComplete(required, fields)
  for _, key in ipairs(required) do
    if fields[key] == nil then
      return nil
    end
  end
  return fields
end`,

  `local function caughtUp(members, generation)
  for _, member in ipairs(members) do
    if member.resourceTemplateGeneration ~= generation
      or tostring(member.observedGeneration) ~= tostring(member.generation) then
      return false
    end
  end
  return true
end`,
]
