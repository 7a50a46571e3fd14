import { bundles } from "virtual:loadout";
import { Manager, Priority } from "loadout";
import { ThreeScope } from "loadout/three";
import { HemisphereLight, PerspectiveCamera, Scene, SRGBColorSpace, WebGLRenderer } from "three";

const manager = new Manager({ budget: 64 * 2 ** 20 });
await manager.register(bundles.base);

const level = new ThreeScope(manager);
const [crate, sky] = await Promise.all([level.model("crate"), level.texture("sky")]);
sky.colorSpace = SRGBColorSpace;

// The mod is two images. The model reads its crate.png through the stack, so it changes too.
const night = document.querySelector("#night");
night.disabled = false;
night.onchange = () =>
  night.checked ? manager.register(bundles.night, { priority: Priority.User }) : manager.unregister("night");

const scene = new Scene().add(crate, new HemisphereLight(0xffffff, 0x404060, 3));
scene.background = sky;
const camera = new PerspectiveCamera(40, 640 / 400);
camera.position.set(0, 2.5, 6);
camera.lookAt(0, 0, 0);

const renderer = new WebGLRenderer({ antialias: true });
renderer.setSize(640, 400);
document.body.append(renderer.domElement);
renderer.setAnimationLoop((time) => {
  crate.rotation.y = time / 2000;
  renderer.render(scene, camera);
});
