--!strict
-- Empties every chest and corpse nearby: walk, open, take, close. It comes back to each after a while.

local RANGE = 30
local REVISIT_SECONDS = 300

local visited: { [string]: number } = {}

local function next_container(): Thing?
	for _, thing in arwic.objects({ within = RANGE }) do
		local holds_loot = thing.kind == "chest" or thing.kind == "corpse"
		if holds_loot and thing.id and arwic.time() >= (visited[thing.id] or 0) then
			visited[thing.id] = arwic.time() + REVISIT_SECONDS
			return thing
		end
	end
	return nil
end

local function loot(container: Thing)
	if not (arwic.goto(container) and arwic.use(container)) then
		return
	end
	for _, item in arwic.container().items do
		local taken, reason = arwic.take(item)
		print(if taken then `took {item.name}` else `left {item.name}: {reason}`)
	end
	arwic.close()
end

while true do
	local container = arwic.status().state == "in_world" and next_container()
	if container then
		loot(container)
	else
		arwic.wait(1)
	end
end
