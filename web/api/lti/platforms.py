"""An admin's routes for registering platforms."""

import asyncio

from fastapi import APIRouter
from pydantic import ConfigDict

from web.api.lti.protocol import Lti
from web.api.schemas import Schema
from web.api.teaching.access import Admin, Store
from web.api.teaching.browser import Address
from web.lti import platforms
from web.lti.platforms import KEYS, LAUNCH, LOGIN, Platform, Registration

router = APIRouter(prefix="/lti")


class NewPlatform(Registration):
    model_config = ConfigDict(extra="forbid")


class ToolView(Schema):
    """What a platform asks of a tool."""

    login_url: str
    launch_url: str
    keys_url: str
    public_key: str


@router.get("/tool")
async def describe_tool(_admin: Admin, address: Address, tool: Lti) -> ToolView:
    return ToolView(
        login_url=address + LOGIN,
        launch_url=address + LAUNCH,
        keys_url=address + KEYS,
        public_key=(await asyncio.to_thread(tool.key.pair)).public,
    )


@router.get("/platforms")
async def list_platforms(_admin: Admin, store: Store) -> list[Platform]:
    return await store.read(platforms.every)


@router.post("/platforms", status_code=201)
async def register_platform(
    body: NewPlatform, _admin: Admin, address: Address, store: Store
) -> Platform:
    return await store.write(platforms.save, body, address)


@router.put("/platforms/{platform_id}")
async def change_platform(
    platform_id: str, body: NewPlatform, _admin: Admin, address: Address, store: Store
) -> Platform:
    return await store.write(platforms.save, body, address, platform_id)


@router.delete("/platforms/{platform_id}", status_code=204)
async def remove_platform(platform_id: str, _admin: Admin, store: Store) -> None:
    await store.write(platforms.remove, platform_id)
